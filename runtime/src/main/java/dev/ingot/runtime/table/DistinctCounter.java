package dev.ingot.runtime.table;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Dictionary;
import dev.ingot.runtime.vector.Selections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;

/// Counts the distinct integers or codes of a column exactly, where one more pass does that cheaply.
final class DistinctCounter {
    /// A bitmap is cheap up to these sizes.
    private static final long BITS_PER_ROW = 16;

    private static final long BITS_ALWAYS = 1 << 16;

    /// A sketch that comes this close to the number of rows suggests a key.
    private static final double NEARLY_UNIQUE = 0.95;

    private static final long KEYS_PER_PARTITION = 1 << 21;
    private static final long MOST_PARTITIONS = 16;

    private final Pass pass;
    private final int column;
    private final ColumnFormat format;

    DistinctCounter(Pass pass, int column, ColumnFormat format) {
        this.pass = pass;
        this.column = column;
        this.format = format;
    }

    ColumnSummary refine(ColumnSummary summary) {
        Extent extent = summary.extent();
        if (!Widener.suits(format) || extent.ascending() || extent.values() == 0) {
            return summary;
        }
        Dictionary dictionary = format.dictionary();
        Range range = dictionary == null ? extent.range() : new Range(0, dictionary.size() - 1L);
        if (range.size() <= BITS_ALWAYS + BITS_PER_ROW * extent.rows()) {
            return summary.withExactDistinct(countInBitmap(range));
        }
        boolean mayBeKey = extent.nulls() == 0 && summary.distinct() >= NEARLY_UNIQUE * extent.rows();
        return mayBeKey && isUnique(extent.rows()) ? summary.withExactDistinct(extent.rows()) : summary;
    }

    private long countInBitmap(Range range) {
        long bytes = Math.ceilDiv(range.size(), Long.SIZE) * Long.BYTES;
        try (Allocator allocator = pass.resources().allocator().child()) {
            long bitmap = allocator.allocateZeroed(bytes);
            AtomicLong count = new AtomicLong();
            // A small range is soon full, and the other rows can add nothing.
            forEachBatch(
                    pass,
                    () -> count.get() < range.size(),
                    (values, vector, rows) -> count.addAndGet(mark(values, vector, rows, range.min(), bitmap)));
            return count.get();
        }
    }

    /// Sets the bits of a batch's values, and returns how many were clear.
    private static int mark(long values, ColumnVector vector, int rows, long min, long bitmap) {
        int fresh = 0;
        for (int row = 0; row < rows; row++) {
            if (!vector.isNull(row)) {
                long bit = Memory.getLong(values + (long) row * Long.BYTES) - min;
                long word = bitmap + (bit >>> 6) * Long.BYTES;
                long mask = 1L << bit;
                fresh += (Memory.getLong(word) & mask) == 0 && (Memory.getAndOrLong(word, mask) & mask) == 0 ? 1 : 0;
            }
        }
        return fresh;
    }

    /// Each partition of the hashes reads the whole column and keeps its own keys, which bounds the memory.
    private boolean isUnique(long rows) {
        long partitions = Math.ceilDiv(rows, KEYS_PER_PARTITION);
        if (partitions > MOST_PARTITIONS) {
            return false;
        }
        int parts =
                (int) Math.max(partitions, Math.min(pass.resources().threads(), rows / RowGroupScan.MOST_MORSEL_ROWS));
        AtomicBoolean unique = new AtomicBoolean(true);
        pass.resources().forEach(parts, part -> {
            try (Allocator allocator = pass.resources().allocator().child()) {
                HashSlots slots = new HashSlots(allocator, rows / parts);
                forEachBatch(pass.serial(), unique::get, (values, vector, count) -> {
                    for (int row = 0; row < count; row++) {
                        long hash = DistinctSketch.mix(Memory.getLong(values + (long) row * Long.BYTES));
                        if ((((hash >>> 32) * parts) >>> 32) == part && !slots.add(hash)) {
                            unique.set(false);
                        }
                    }
                });
            }
        });
        return unique.get();
    }

    /// A set of hashes of fixed size. They stand for their keys, because the mix is a bijection.
    private static final class HashSlots {
        /// A probe this long means keys chosen to collide, or far more than were expected.
        private static final int LONGEST_PROBE = 1000;

        private final long mask;
        private final long slots;
        private boolean holdsZero;

        HashSlots(Allocator allocator, long expected) {
            mask = 2 * Long.highestOneBit(expected * 3 / 2) - 1;
            slots = allocator.allocateZeroed((mask + 1) * Long.BYTES);
        }

        /// Whether the hash is sure to be new.
        boolean add(long hash) {
            if (hash == 0) {
                boolean isNew = !holdsZero;
                holdsZero = true;
                return isNew;
            }
            for (int probe = 0; probe < LONGEST_PROBE; probe++) {
                long slot = slots + ((hash + probe) & mask) * Long.BYTES;
                long held = Memory.getLong(slot);
                if (held == 0 || held == hash) {
                    Memory.putLong(slot, hash);
                    return held == 0;
                }
            }
            return false;
        }
    }

    private interface BatchAction {
        void accept(long values, ColumnVector vector, int rows);
    }

    private void forEachBatch(Pass over, BooleanSupplier undecided, BatchAction action) {
        over.run(List.of(column), scratch -> {
            Widener widener = new Widener(format, scratch, over.resources().batchRows());
            return (_, reader) -> {
                for (int rows = reader.next(); rows > 0 && undecided.getAsBoolean(); rows = reader.next()) {
                    ColumnVector vector = reader.column(0, Selections.IDENTITY, rows);
                    action.accept(widener.widen(vector, rows), vector, rows);
                }
            };
        });
    }
}
