package dev.ingot.runtime.store;

import dev.ingot.runtime.exec.Progress;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.source.Breaker;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.ColumnFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/// Skips `offset` rows and keeps the next `count`, in the order of the morsels that gave them.
///
/// Morsels only grow. So once the rows seen in the morsels up to some position reach `offset + count`, nothing more
/// is needed from that position or a later one, whether or not the earlier morsels have ended.
public final class LimitStore implements Breaker {
    private final BatchCopier copier;
    private final Allocator allocator;
    private final long offset;
    private final long end;

    /// The morsels that may hold wanted rows, by position.
    private final TreeMap<Integer, Morsel> morsels = new TreeMap<>();

    /// The rows of those morsels and of the skipped ones.
    private long seen;

    private int skippedMorsels;
    private long skippedRows;

    /// The first position from which no more rows are needed.
    private volatile int cutoff;

    public LimitStore(List<ColumnFormat> formats, long count, long offset, QueryResources resources) {
        this.copier = new BatchCopier(formats);
        this.allocator = resources.allocator();
        this.offset = offset;
        this.end = offset + Math.min(count, Long.MAX_VALUE - offset);
        this.cutoff = count == 0 ? -1 : Integer.MAX_VALUE;
    }

    @Override
    public Writer writer() {
        return new Writer() {
            private int position = -1;
            private Morsel morsel = new Morsel(allocator);

            @Override
            public void beginMorsel(int position) {
                this.position = position;
                morsel = begin(position);
            }

            @Override
            public void accept(Batch batch) {
                if (position < cutoff) {
                    int rows = (int) Math.min(batch.rows(), end - morsel.rows);
                    add(position, morsel, copier.copy(batch, 0, rows, morsel.arena));
                }
            }

            @Override
            public void endMorsel() {
                end(morsel);
            }

            @Override
            public Progress demand() {
                return position < cutoff ? Progress.MORE : Progress.DONE;
            }
        };
    }

    @Override
    public synchronized TableSource finish() {
        List<Batch> wanted = new ArrayList<>();
        long first = skippedRows;
        for (Morsel morsel : morsels.values()) {
            for (Batch batch : morsel.batches) {
                int from = Math.clamp(offset - first, 0, batch.rows());
                int rows = Math.clamp(end - first, from, batch.rows()) - from;
                if (rows > 0) {
                    wanted.add(
                            from == 0
                                    ? new Batch(rows, batch.columns())
                                    : copier.copy(batch, from, rows, morsel.arena));
                }
                first += batch.rows();
            }
        }
        return BatchScan.table(copier.formats(), wanted);
    }

    private synchronized Morsel begin(int position) {
        Morsel morsel = new Morsel(allocator);
        if (position < cutoff) {
            morsels.put(position, morsel);
        }
        return morsel;
    }

    private synchronized void add(int position, Morsel morsel, Batch batch) {
        if (position >= cutoff) {
            return;
        }
        morsel.batches.add(batch);
        morsel.rows += batch.rows();
        seen += batch.rows();
        while (seen >= end) {
            Map.Entry<Integer, Morsel> last = morsels.lastEntry();
            cutoff = last.getKey();
            if (seen - last.getValue().rows < end) {
                return;
            }
            seen -= last.getValue().rows;
            morsels.pollLastEntry();
        }
    }

    /// Frees the leading morsels that lie wholly within the offset, so that a large one costs no memory.
    private synchronized void end(Morsel morsel) {
        morsel.ended = true;
        for (Morsel first = morsels.get(skippedMorsels);
                first != null && first.ended && skippedRows + first.rows <= offset;
                first = morsels.get(skippedMorsels)) {
            skippedRows += first.rows;
            first.arena.close();
            morsels.remove(skippedMorsels++);
        }
    }

    private static final class Morsel {
        final Arena arena;
        final List<Batch> batches = new ArrayList<>();
        long rows;
        boolean ended;

        Morsel(Allocator allocator) {
            arena = new Arena(allocator);
        }
    }
}
