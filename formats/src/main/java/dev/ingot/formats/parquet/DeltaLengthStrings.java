package dev.ingot.formats.parquet;

import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.Views;

/// DELTA_LENGTH_BYTE_ARRAY: the lengths as [DeltaIntegers], then all the bytes.
final class DeltaLengthStrings implements StoredValues {
    private final DeltaIntegers lengths;
    private final long end;
    private final Buffer output;
    private long next;

    DeltaLengthStrings(long start, long end, LeafBuffers buffers) {
        this.lengths = new DeltaIntegers(Integer.BYTES, start, end, buffers.lengths);
        this.next = DeltaIntegers.endOf(start, end, buffers.lengths);
        this.end = end;
        this.output = buffers.stored;
    }

    @Override
    public long read(int count) {
        long sizes = lengths.read(count);
        long views = output.reserve((long) count * Views.BYTES);
        long value = next;
        for (long i = 0; i < count; i++) {
            int length = Memory.getInt(sizes + i * Integer.BYTES);
            Views.put(views + i * Views.BYTES, value, length);
            value += Integer.toUnsignedLong(length);
        }
        if (value > end) {
            throw ValueReader.tooFew();
        }
        next = value;
        return views;
    }
}
