package dev.ingot.formats.file;

import dev.ingot.runtime.exec.Progress;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.source.FileSink;
import dev.ingot.runtime.vector.Batch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Encodes batches on every thread, and writes the pieces in row order.
///
/// Whoever adds a piece writes those that are due, unless another thread is at it. Writers wait while too much is held,
/// except for the one whose pieces are due. Gzipped, each piece is a member of its own, so all threads compress.
public final class OrderedSink implements FileSink {
    private static final long HELD_BYTES_PER_THREAD = 16 << 20;

    private static final class Morsel {
        final Deque<OutputBuffer> pieces = new ArrayDeque<>();
        boolean ended;
    }

    private final WritableByteChannel channel;
    private final FileEncoder encoder;
    private final boolean gzipped;
    private final Allocator allocator;
    private final long capacity;
    private final Map<Integer, Morsel> morsels = new HashMap<>();
    private final Deque<OutputBuffer> spare = new ArrayDeque<>();
    private int head;
    private long held;
    private long rows;
    private boolean writing;
    private boolean someoneWaits;
    private volatile Runnable wake = () -> {};

    public OrderedSink(WritableByteChannel channel, FileEncoder encoder, boolean gzipped, QueryResources resources)
            throws IOException {
        this.channel = channel;
        this.encoder = encoder;
        this.gzipped = gzipped;
        this.allocator = resources.allocator();
        this.capacity = Math.min(HELD_BYTES_PER_THREAD * resources.threads(), allocator.limit() / 16);
        OutputBuffer header = take();
        encoder.writeHeader(header);
        write(compress(header));
    }

    /// Takes the option `compression`, which a path that ends in `.gz` implies.
    public static boolean isGzipped(FileOptions options, String path) {
        boolean named = path.toLowerCase(Locale.ROOT).endsWith(".gz");
        return (named ? options.choice("compression", "gzip") : options.choice("compression", "gzip", "none"))
                .map("gzip"::equals)
                .orElse(named);
    }

    @Override
    public void wakeWith(Runnable action) {
        wake = action;
    }

    @Override
    public Writer writer() {
        FileEncoder.Pieces pieces = encoder.pieces(allocator);
        return new Writer() {
            private int position;

            @Override
            public void beginMorsel(int next) {
                position = next;
            }

            @Override
            public void accept(Batch batch) {
                try {
                    OutputBuffer piece = take();
                    pieces.encode(batch, piece);
                    add(position, compress(piece), batch.rows());
                    writeDue();
                } catch (IOException failure) {
                    throw new UncheckedIOException(failure);
                }
            }

            @Override
            public void endMorsel() {
                end(position);
                writeDue();
            }

            @Override
            public Progress demand() {
                return mayAdd(position) ? Progress.MORE : Progress.BLOCKED;
            }
        };
    }

    @Override
    public long finish() throws IOException {
        if (!morsels.isEmpty()) {
            throw new IllegalStateException("morsel " + head + " never ended");
        }
        OutputBuffer footer = take();
        encoder.writeFooter(footer);
        write(compress(footer));
        return rows;
    }

    private synchronized void add(int position, OutputBuffer piece, int count) {
        morsels.computeIfAbsent(position, _ -> new Morsel()).pieces.add(piece);
        held += piece.size();
        rows += count;
    }

    private synchronized void end(int position) {
        morsels.computeIfAbsent(position, _ -> new Morsel()).ended = true;
    }

    private synchronized boolean mayAdd(int position) {
        boolean allowed = held <= capacity || (position == head && !writing);
        someoneWaits |= !allowed;
        return allowed;
    }

    private void writeDue() {
        try {
            for (OutputBuffer piece = nextDue(false); piece != null; piece = nextDue(true)) {
                encoder.place(piece);
                write(piece);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /// @param again whether the caller wrote the piece before, and so has the turn
    private synchronized @Nullable OutputBuffer nextDue(boolean again) {
        if (writing && !again) {
            return null;
        }
        Morsel first = morsels.get(head);
        while (first != null && first.ended && first.pieces.isEmpty()) {
            morsels.remove(head++);
            first = morsels.get(head);
        }
        OutputBuffer piece = first == null ? null : first.pieces.poll();
        writing = piece != null;
        held -= piece == null ? 0 : piece.size();
        if (someoneWaits && (!writing || held <= capacity / 2)) {
            someoneWaits = false;
            wake.run();
        }
        return piece;
    }

    private void write(OutputBuffer piece) throws IOException {
        for (long done = 0; done < piece.size(); ) {
            done += channel.write(piece.view(done));
        }
        give(piece);
    }

    private OutputBuffer compress(OutputBuffer plain) {
        if (!gzipped) {
            return plain;
        }
        OutputBuffer packed = take();
        packed.writeGzipped(plain.address(), plain.size());
        give(plain);
        return packed;
    }

    private synchronized OutputBuffer take() {
        return spare.isEmpty() ? new OutputBuffer(allocator) : spare.pop();
    }

    private synchronized void give(OutputBuffer buffer) {
        buffer.clear();
        spare.push(buffer);
    }
}
