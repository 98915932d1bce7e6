package dev.ingot.formats.text;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.SpillFile;
import dev.ingot.runtime.source.InputFile;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.agrona.collections.LongArrayList;
import org.jspecify.annotations.Nullable;

/// One spill file that holds the converted text of any number of files, which threads add at the same time.
/// It goes when the allocator closes.
final class Spool {
    private static final int PAGE = 1 << 18;

    private final Allocator allocator;
    private @Nullable SpillFile file;

    Spool(Allocator allocator) {
        this.allocator = allocator;
    }

    synchronized Entry add(String name) {
        if (file == null) {
            file = allocator.newSpillFile();
        }
        return new Entry(name, file);
    }

    /// A file's text, in pages that lie anywhere in the spool. It is written and closed before it is read.
    static final class Entry extends OutputStream implements InputFile {
        private final String name;
        private final SpillFile store;
        private final LongArrayList pages = new LongArrayList();
        private ByteBuffer page = ByteBuffer.allocate(PAGE);
        private long length;

        private Entry(String name, SpillFile store) {
            this.name = name;
            this.store = store;
        }

        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int count) {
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
        public void close() {
            storePage();
            page = ByteBuffer.allocate(0);
        }

        private void storePage() {
            length += page.flip().remaining();
            pages.addLong(store.append(page));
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
                public void read(long position, ByteBuffer target) {
                    for (long next = position; target.hasRemaining(); ) {
                        int part = (int) Math.min(target.remaining(), PAGE - next % PAGE);
                        store.read(
                                pages.getLong((int) (next / PAGE)) + next % PAGE,
                                target.slice(target.position(), part));
                        target.position(target.position() + part);
                        next += part;
                    }
                }

                @Override
                public void close() {}
            };
        }
    }
}
