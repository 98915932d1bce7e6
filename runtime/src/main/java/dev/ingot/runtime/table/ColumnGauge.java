package dev.ingot.runtime.table;

import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Decoder;
import dev.ingot.runtime.vector.Dictionary;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Selections;
import dev.ingot.runtime.vector.Strings;
import dev.ingot.runtime.vector.Validity;
import dev.ingot.runtime.vector.Views;
import org.jspecify.annotations.Nullable;

/// Measures batches of one column, and feeds their values to a sketch. For one thread.
final class ColumnGauge {
    private final ColumnFormat format;
    private final Widener widener;
    private final Decoder toPlain;
    private final DistinctSketch sketch = new DistinctSketch();
    private final byte[] seenShorts = new byte[1 << Short.SIZE];

    ColumnGauge(ColumnFormat format, Allocator allocator, int capacity) {
        this.format = format;
        this.widener = new Widener(format, allocator, capacity);
        this.toPlain = new Decoder(ColumnFormat.plain(format.type()), allocator, capacity);
        Dictionary dictionary = format.dictionary();
        for (int code = 0; dictionary != null && code < dictionary.size(); code++) {
            sketch.addBytes(Strings.address(dictionary.entries(), code), Strings.length(dictionary.entries(), code));
        }
    }

    DistinctSketch sketch() {
        return sketch;
    }

    Extent measure(ColumnVector vector, int rows) {
        int nulls = rows - Validity.count(vector.validity(), rows);
        if (nulls == rows || format.type() instanceof NestedType) {
            return new Extent(rows, nulls, null, null, false, 0, true);
        }
        return Widener.suits(format)
                ? measureIntegers(widener.widen(vector, rows), nulls == 0 ? 0 : vector.validity(), rows, nulls)
                : measureValues(toPlain.decode(vector, Selections.IDENTITY, rows), rows, nulls);
    }

    private Extent measureIntegers(long values, long validity, int rows, int nulls) {

        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        long previous = Memory.getLong(values);
        int falls = 0;
        int rises = 0;
        for (int row = 0; row < rows; row++) {
            if (validity == 0 || Bitmaps.get(validity, row)) {
                long value = Memory.getLong(values + (long) row * Long.BYTES);
                min = Math.min(min, value);
                max = Math.max(max, value);
                // Once the order is broken, these comparisons would only be mispredicted.
                if (falls == 0) {
                    falls += value < previous ? 1 : 0;
                    rises += value > previous ? 1 : 0;
                    previous = value;
                }
            }
        }
        if (format.dictionary() == null) {
            addIntegers(values, validity, rows, min, max);
        }
        return new Extent(rows, nulls, valueOf(min), valueOf(max), nulls == 0 && falls == 0, rises + 1L, false);
    }

    /// Hashing costs several times what the rest of a measurement does, so a narrow range is hashed once a value.
    private void addIntegers(long values, long validity, int rows, long min, long max) {
        if (min < Short.MIN_VALUE || max > Short.MAX_VALUE) {
            for (int row = 0; row < rows; row++) {
                if (validity == 0 || Bitmaps.get(validity, row)) {
                    sketch.add(Memory.getLong(values + (long) row * Long.BYTES));
                }
            }
            return;
        }
        byte[] seen = seenShorts;
        for (int row = 0; row < rows; row++) {
            long value = Memory.getLong(values + (long) row * Long.BYTES);
            if (seen[(char) value] == 0 && (validity == 0 || Bitmaps.get(validity, row))) {
                seen[(char) value] = 1;
                sketch.add(value);
            }
        }
    }

    private @Nullable Object valueOf(long integer) {
        Dictionary dictionary = format.dictionary();
        return dictionary == null
                ? Cells.fromInteger(format.type(), integer)
                : Cells.raw(format.type(), dictionary.entries(), (int) integer);
    }

    private Extent measureValues(ColumnVector plain, int rows, int nulls) {
        int first = 0;
        while (plain.isNull(first)) {
            first++;
        }
        int least = first;
        int greatest = first;
        boolean ascending = nulls == 0;
        long runs = 1;
        addToSketch(plain, first);
        for (int row = first + 1; row < rows; row++) {
            if (plain.isNull(row)) {
                continue;
            }
            addToSketch(plain, row);
            int order = compare(plain, row, greatest);
            if (order > 0) {
                greatest = row;
                runs++;
            } else if (order < 0) {
                ascending = false;
                least = compare(plain, row, least) < 0 ? row : least;
            }
        }
        DataType type = format.type();
        return new Extent(
                rows,
                nulls,
                Cells.raw(type, plain, least),
                Cells.raw(type, plain, greatest),
                ascending,
                runs,
                isAscii(plain, rows));
    }

    private boolean isAscii(ColumnVector plain, int rows) {
        boolean ascii = format.type() == Primitive.STRING;
        for (int row = 0; ascii && row < rows; row++) {
            long view = slot(plain, row);
            ascii = plain.isNull(row) || Utf8.isAscii(Views.address(view), Views.length(view));
        }
        return ascii;
    }

    private void addToSketch(ColumnVector plain, int row) {
        long slot = slot(plain, row);
        switch (plain.encoding()) {
            case VIEWS -> sketch.addBytes(Views.address(slot), Views.length(slot));
            case INT128 -> sketch.addBytes(slot, Encoding.INT128.width());
            default -> sketch.add(Double.doubleToLongBits(floating(plain, slot)));
        }
    }

    private static int compare(ColumnVector plain, int leftRow, int rightRow) {
        long left = slot(plain, leftRow);
        long right = slot(plain, rightRow);
        return switch (plain.encoding()) {
            case VIEWS ->
                Strings.compare(Views.address(left), Views.length(left), Views.address(right), Views.length(right));
            case INT128 ->
                Int128.compare(
                        Memory.getLong(left),
                        Memory.getLong(left + Long.BYTES),
                        Memory.getLong(right),
                        Memory.getLong(right + Long.BYTES));
            default -> Double.compare(floating(plain, left), floating(plain, right));
        };
    }

    private static long slot(ColumnVector plain, int row) {
        return plain.values() + (long) row * plain.encoding().width();
    }

    /// Adding zero makes the two zeros one.
    private static double floating(ColumnVector plain, long slot) {
        return (plain.encoding() == Encoding.FLOAT32 ? Memory.getFloat(slot) : Memory.getDouble(slot)) + 0.0;
    }
}
