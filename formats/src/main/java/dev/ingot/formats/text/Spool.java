package dev.ingot.formats.text;

import dev.ingot.formats.file.FileErrors;
import dev.ingot.runtime.exec.Cancellation;
import dev.ingot.runtime.source.InputFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicLong;
import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;

/// One temporary file that holds the converted text of any number of files, which threads add at the same time.
/// Where the system allows, it has no name once it is open, so that even a kill leaves nothing behind.
final class Spool implements AutoCloseable {
    private static final int PAGE = 1 << 18;

    private final Cancellation cancellation;
    private final AtomicLong size = new AtomicLong();
    private @Nullable FileChannel channel;

    Spool(Cancellation cancellation) {
        this.cancellation = cancellation;
    }

    synchronized Entry add(String name) throws IOException {
        if (channel == null) {
            channel = FileChannel.open(
                    Files.createTempFile("ingot-", ".spool"),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        }
        return new Entry(name, channel);
    }

    @Override
    public synchronized void close() {
        try {
            if (channel != null) {
                channel.close();
            }
        } catch (IOException failure) {
            throw FileErrors.of(failure);
        }
    }

    /// A file's text, in pages that lie anywhere in the spool. It is written and closed before it is read.
    final class Entry extends OutputStream implements InputFile {
        private final String name;
        private final FileChannel store;
        private final LongArrayList pages = new LongArrayList();
        private ByteBuffer page = ByteBuffer.allocate(PAGE);
        private long length;

        private Entry(String name, FileChannel store) {
            this.name = name;
            this.store = store;
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int count) throws IOException {
            for (int done = 0; done < count; ) {
                int part = Math.min(count - done, page.remaining());
                page.put(bytes, offset + done, part);
                done += part;
                if (!page.hasRemaining()) {
                    storePage();
                }
            }
        }

        @Override
        public void close() throws IOException {
            storePage();
            page = ByteBuffer.allocate(0);
        }

        private void storePage() throws IOException {
            cancellation.check();
            long start = size.getAndAdd(page.flip().remaining());
            pages.addLong(start);
            length += page.remaining();
            while (page.hasRemaining()) {
                store.write(page, start + page.position());
            }
            page.clear();
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public long length() {
            return length;
        }

        @Override
        public Ranges open() {
            return new Ranges() {
                @Override
                public void read(long position, ByteBuffer target) throws IOException {
                    for (long next = position; target.hasRemaining(); ) {
                        int part = (int) Math.min(target.remaining(), PAGE - next % PAGE);
                        int bytes = store.read(
                                target.slice(target.position(), part),
                                pages.getLong((int) (next / PAGE)) + next % PAGE);
                        if (bytes < 0) {
                            throw new java.io.EOFException("its temporary copy was truncated");
                        }
                        target.position(target.position() + bytes);
                        next += bytes;
                    }
                }

                @Override
                public void close() {}
            };
        }
    }
}
