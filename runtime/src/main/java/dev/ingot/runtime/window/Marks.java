package dev.ingot.runtime.window;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.sort.Gallop;

/// Some of a window's rows, such as the first of each partition, as ascending indexes.
public final class Marks {
    private static final int CHUNK_ROWS = 1 << 12;

    /// Chooses rows, on any thread.
    interface Test {
        /// Sets `marked[i]` for each chosen row `first + i`.
        void mark(int first, int count, boolean[] marked);
    }

    private final long indexes;
    private final int size;

    private Marks(long indexes, int size) {
        this.indexes = indexes;
        this.size = size;
    }

    static Marks of(int rows, Test test, QueryResources resources) {
        int chunks = Math.ceilDiv(rows, CHUNK_ROWS);
        long loose = resources.allocator().allocate((long) rows * Integer.BYTES);
        int[] before = new int[chunks + 1];
        resources.forEach(chunks, chunk -> {
            int first = chunk * CHUNK_ROWS;
            boolean[] marked = new boolean[Math.min(CHUNK_ROWS, rows - first)];
            test.mark(first, marked.length, marked);
            int found = 0;
            for (int i = 0; i < marked.length; i++) {
                Memory.putInt(slot(loose, first + found), first + i);
                found += marked[i] ? 1 : 0;
            }
            before[chunk + 1] = found;
        });
        for (int chunk = 0; chunk < chunks; chunk++) {
            before[chunk + 1] += before[chunk];
        }
        long indexes = resources.allocator().allocate((before[chunks] + 1L) * Integer.BYTES);
        resources.forEach(
                chunks,
                chunk -> Memory.copy(
                        slot(loose, chunk * CHUNK_ROWS),
                        slot(indexes, before[chunk]),
                        (long) (before[chunk + 1] - before[chunk]) * Integer.BYTES));
        Memory.putInt(slot(indexes, before[chunks]), rows);
        resources.allocator().free(loose);
        return new Marks(indexes, before[chunks]);
    }

    /// The row of a mark. The one after the last is the number of rows.
    int get(int mark) {
        return Memory.getInt(slot(indexes, mark));
    }

    /// How many marks lie before `row`. The nearer `guess` is, the quicker.
    int before(int row, int guess) {
        return Gallop.first(0, size, guess, mark -> get(mark) >= row);
    }

    /// Finds the last mark at or before each of `count` rows from `first` on, given that row 0 is marked.
    void locate(int first, int count, int[] marks) {
        int mark = before(first + 1, 0) - 1;
        for (int i = 0; i < count; i++) {
            mark += (get(mark + 1) - 1 - (first + i)) >>> 31;
            marks[i] = mark;
        }
    }

    private static long slot(long indexes, int index) {
        return indexes + (long) index * Integer.BYTES;
    }
}
