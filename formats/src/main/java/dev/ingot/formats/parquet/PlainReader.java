package dev.ingot.formats.parquet;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.kernel.Masks;
import dev.ingot.runtime.kernel.RangeKernel;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Views;

/// Reads values that lie one after another, and checks that their type holds them. Those that need no conversion stay
/// where they are, in the page.
final class PlainReader implements ValueReader {
    private final FileColumn.Flat column;
    private final long end;
    private final Buffer output;
    private final Buffer verdicts;
    private long next;

    /// How many booleans, which take a bit each, have been passed.
    private long booleans;

    PlainReader(FileColumn.Flat column, long start, long end, Buffer output, Buffer verdicts) {
        this.column = column;
        this.next = start;
        this.end = end;
        this.output = output;
        this.verdicts = verdicts;
    }

    @Override
    public void skip(int count) {
        switch (column.physical()) {
            case BOOLEAN -> {
                booleans += count;
                require(Bitmaps.bytesFor(booleans));
            }
            case BYTE_ARRAY -> {
                for (int i = 0; i < count; i++) {
                    next = after(next, Memory.getLong(next));
                }
            }
            default -> next += require((long) count * column.length());
        }
    }

    @Override
    public ColumnVector read(int count) {
        ColumnVector vector = convert(count);
        Range valid = column.valid();
        if (valid != null) {
            long mask = verdicts.reserve(Masks.bytesFor(count));
            RangeKernel.integers(vector.values(), vector.encoding().width(), count, valid, mask);
            if (Masks.count(mask, count) < count) {
                throw column.type() == Primitive.DATE || column.type() == Primitive.TIMESTAMP
                        ? QueryException.unsupported(
                                "a date before 1582-10-15 or a timestamp before 1900 in the Julian calendar")
                        : Conversion.tooLarge(column.type());
            }
        }
        return vector;
    }

    private ColumnVector convert(int count) {
        long start = next;
        if (column.physical() == PhysicalType.BYTE_ARRAY) {
            require((long) count * Integer.BYTES);
            return column.conversion().apply(column, readViews(count), count, output);
        }
        skip(count);
        return column.physical() == PhysicalType.BOOLEAN
                ? unpackBooleans(booleans - count, count)
                : column.conversion().apply(column, start, count, output);
    }

    /// A value's length and first four bytes lie together, just as the head of its view has them.
    private long readViews(int count) {
        long views = output.reserve((long) count * Views.BYTES);
        long value = next;
        for (int i = 0; i < count; i++) {
            long head = Memory.getLong(value);
            long view = views + (long) i * Views.BYTES;
            int length = (int) head;
            Memory.putLong(view, length >= Integer.BYTES ? head : head & ~(-1L << (Integer.SIZE + length * Byte.SIZE)));
            Memory.putLong(view + Views.ADDRESS_OFFSET, value + Integer.BYTES);
            value = after(value, head);
        }
        next = value;
        return views;
    }

    private long after(long value, long head) {
        long after = value + Integer.BYTES + (head & 0xFFFF_FFFFL);
        if (after > end) {
            throw ValueReader.tooFew();
        }
        return after;
    }

    private ColumnVector unpackBooleans(long first, int count) {
        long values = output.reserve(count);
        for (int i = 0; i < count; i++) {
            Memory.putByte(values + i, (byte) (Bitmaps.get(next, (int) first + i) ? 1 : 0));
        }
        return new ColumnVector(Encoding.INT8, values, 0);
    }

    private long require(long bytes) {
        if (bytes > end - next) {
            throw ValueReader.tooFew();
        }
        return bytes;
    }
}
