package dev.ingot.runtime.sort;

import dev.ingot.runtime.kernel.Masks;
import dev.ingot.runtime.kernel.RangeKernel;
import dev.ingot.runtime.kernel.SelectKernel;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Selections;
import dev.ingot.runtime.vector.Strings;
import dev.ingot.runtime.vector.Views;
import java.util.List;

/// Picks the rows of a batch that come before a bound, a key at a time. A key is read only while some rows tie on all
/// those before it. For one thread.
final class Contenders {
    /// A kernel tests every row, which is quicker than testing those that tie while one in this many does.
    private static final int SPARSEST_KERNEL = 32;

    private static final int MASKS = 5;

    private final List<SortKey> keys;
    private final RowLayout layout;
    private final Arena arena;
    private int capacity;
    private long selection;

    /// The rows that the keys so far put before the bound, and those that they leave tied with it.
    private long picked;

    private long tied;

    /// The rows that the current key puts before the bound, those that it ties, and those where it is not NULL.
    private long before;

    private long equal;
    private long valid;

    Contenders(List<SortKey> keys, RowLayout layout, Arena arena) {
        this.keys = keys;
        this.layout = layout;
        this.arena = arena;
    }

    /// The rows that [#pick] picked last.
    long selection() {
        return selection;
    }

    /// Returns how many rows beat the stored row `bound`.
    int pick(Batch batch, long bound) {
        int rows = batch.rows();
        reserve(rows);
        Masks.clear(picked, rows);
        Masks.clear(tied, rows);
        Masks.not(tied, rows);
        for (int i = 0, ties = rows; i < keys.size() && ties > 0; i++) {
            SortKey key = keys.get(i);
            compare(key, batch.columns().get(key.column()), rows, bound, ties >= rows / SPARSEST_KERNEL);
            Masks.and(before, tied, rows);
            Masks.or(picked, before, rows);
            Masks.and(tied, equal, rows);
            ties = Masks.count(tied, rows);
        }
        int count = Masks.count(picked, rows);
        SelectKernel.select(picked, rows, count, selection);
        return count;
    }

    private void reserve(int rows) {
        if (rows > capacity) {
            capacity = Math.max(rows, 2 * capacity);
            long bytes = Masks.bytesFor(capacity);
            picked = arena.allocate(MASKS * bytes);
            tied = picked + bytes;
            before = tied + bytes;
            equal = before + bytes;
            valid = equal + bytes;
            selection = arena.allocate((long) (capacity + SelectKernel.SLACK) * Integer.BYTES);
        }
    }

    /// Fills [#before] and [#equal], at least for the rows that are tied.
    private void compare(SortKey key, ColumnVector vector, int rows, long bound, boolean manyTie) {
        if (vector.validity() == 0) {
            Memory.fill(valid, Masks.bytesFor(rows), (byte) -1);
        } else {
            Bitmaps.gather(vector.validity(), Selections.IDENTITY, rows, valid);
        }
        boolean boundIsNull = RowLayout.isNull(bound, layout.flagOffset(key.column()));
        long value = bound + layout.valueOffset(key.column());
        if (!boundIsNull && !(manyTie && compareWithKernel(key, vector, rows, value))) {
            if (manyTie && vector.encoding() == Encoding.INT128) {
                dropWideLosers(key, vector.values(), rows, value);
            }
            compareEach(key, vector, rows, value);
        }
        for (int first = 0; first < rows; first += Long.SIZE) {
            long values = Masks.word(valid, first);
            long valuesBefore = boundIsNull ? (key.nullsFirst() ? 0 : values) : Masks.word(before, first) & values;
            Masks.putWord(before, first, valuesBefore | (key.nullsFirst() && !boundIsNull ? ~values : 0));
            Masks.putWord(equal, first, boundIsNull ? ~values : Masks.word(equal, first) & values);
        }
    }

    /// The greater values are found as those that are not less or equal, since NaN lies in no range.
    private boolean compareWithKernel(SortKey key, ColumnVector vector, int rows, long bound) {
        int width = vector.encoding().width();
        switch (layout.encoding(key.column())) {
            case INT8, INT16, INT32, INT64 -> {
                long value = Integers.get(bound, width, 0);
                RangeKernel.integers(vector.values(), width, rows, new Range(Long.MIN_VALUE, value), before);
                RangeKernel.integers(vector.values(), width, rows, new Range(value, value), equal);
            }
            case FLOAT64 -> {
                double value = Memory.getDouble(bound);
                if (Double.isNaN(value)) {
                    return false;
                }
                RangeKernel.doubles(vector.values(), rows, Double.NEGATIVE_INFINITY, value, before);
                RangeKernel.doubles(vector.values(), rows, value, value, equal);
            }
            default -> {
                return false;
            }
        }
        for (int first = 0; first < rows; first += Long.SIZE) {
            long atMost = Masks.word(before, first);
            Masks.putWord(before, first, key.ascending() ? atMost & ~Masks.word(equal, first) : ~atMost);
        }
        return true;
    }

    /// Unties the values that come after the bound, which nearly all do. An ascending key is complemented, so that
    /// the greater value is always the better. The low halves lose their last bit, which makes the sign of their
    /// difference the borrow. A value that this leaves tied is still compared exactly.
    private void dropWideLosers(SortKey key, long values, int rows, long bound) {
        long flip = key.ascending() ? -1 : 0;
        long boundLow = (Memory.getLong(bound) ^ flip) >>> 1;
        long boundHigh = Memory.getLong(bound + Long.BYTES) ^ flip;
        for (int first = 0; first < rows; first += Long.SIZE) {
            long kept = ~Masks.word(valid, first);
            long block = values + 16L * first;
            for (int bit = 0, end = Math.min(Long.SIZE, rows - first); bit < end; bit++) {
                long low = (Memory.getLong(block + 16L * bit) ^ flip) >>> 1;
                long high = Memory.getLong(block + 16L * bit + Long.BYTES) ^ flip;
                if (high + ((low - boundLow) >> 63) >= boundHigh) {
                    kept |= 1L << bit;
                }
            }
            Masks.putWord(tied, first, Masks.word(tied, first) & kept);
        }
    }

    private void compareEach(SortKey key, ColumnVector vector, int rows, long bound) {
        boolean text = layout.encoding(key.column()) == Encoding.VIEWS;
        RowColumn numbers = new RowColumn(vector.values(), vector.encoding().width(), vector.encoding(), -1);
        for (int first = 0; first < rows; first += Long.SIZE) {
            long less = 0;
            long same = 0;
            for (long word = Masks.word(tied, first) & Masks.word(valid, first); word != 0; word &= word - 1) {
                int bit = Long.numberOfTrailingZeros(word);
                int row = first + bit;
                int order = text
                        ? Strings.compare(
                                Strings.address(vector, row),
                                Strings.length(vector, row),
                                Views.address(bound),
                                Views.length(bound))
                        : numbers.compare(row, bound);
                less |= (long) (order >>> 31) << bit;
                same |= (order == 0 ? 1L : 0L) << bit;
            }
            Masks.putWord(before, first, key.ascending() ? less : ~(less | same));
            Masks.putWord(equal, first, same);
        }
    }
}
