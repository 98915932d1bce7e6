package dev.ingot.formats.parquet;

import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.Views;

/// Values that lie one after another. Numbers and the bytes of strings stay where they are, in the page.
final class PlainValues implements StoredValues {
    private final FileColumn.Leaf leaf;
    private final long end;
    private final Buffer output;
    private long next;

    /// How many booleans, which take a bit each, have been passed.
    private long booleans;

    PlainValues(FileColumn.Leaf leaf, long start, long end, Buffer output) {
        this.leaf = leaf;
        this.next = start;
        this.end = end;
        this.output = output;
    }

    @Override
    public void skip(int count) {
        switch (leaf.physical()) {
            case BOOLEAN -> {
                booleans += count;
                require(Bitmaps.bytesFor(booleans));
            }
            case BYTE_ARRAY -> {
                for (int i = 0; i < count; i++) {
                    next = after(next, Memory.getInt(next));
                }
            }
            default -> next += require((long) count * leaf.length());
        }
    }

    @Override
    public long read(int count) {
        if (leaf.physical() == PhysicalType.BYTE_ARRAY) {
            require((long) count * Integer.BYTES);
            return readViews(count);
        }
        long start = next;
        skip(count);
        return leaf.physical() == PhysicalType.BOOLEAN ? unpackBooleans(booleans - count, count) : start;
    }

    private long readViews(int count) {
        long views = output.reserve((long) count * Views.BYTES);
        long value = next;
        for (int i = 0; i < count; i++) {
            int length = Memory.getInt(value);
            Views.put(views + (long) i * Views.BYTES, value + Integer.BYTES, length);
            value = after(value, length);
        }
        next = value;
        return views;
    }

    private long after(long value, int length) {
        long after = value + Integer.BYTES + Integer.toUnsignedLong(length);
        if (after > end) {
            throw ValueReader.tooFew();
        }
        return after;
    }

    private long unpackBooleans(long first, int count) {
        long values = output.reserve(count);
        for (int i = 0; i < count; i++) {
            Memory.putByte(values + i, (byte) (Bitmaps.get(next, (int) first + i) ? 1 : 0));
        }
        return values;
    }

    private long require(long bytes) {
        if (bytes > end - next) {
            throw ValueReader.tooFew();
        }
        return bytes;
    }
}
