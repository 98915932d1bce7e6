package dev.ingot.formats.parquet;

import dev.ingot.formats.file.FileErrors;
import dev.ingot.runtime.memory.Memory;

/// BYTE_STREAM_SPLIT: the first bytes of all values, then their second bytes, and so on.
final class SplitValues implements StoredValues {
    private final long start;
    private final int length;
    private final long total;
    private final Buffer output;
    private long passed;

    SplitValues(int length, long start, long end, Buffer output) {
        if ((end - start) % length != 0) {
            throw FileErrors.damaged("the byte streams of a page differ in length");
        }
        this.start = start;
        this.length = length;
        this.total = (end - start) / length;
        this.output = output;
    }

    @Override
    public void skip(int count) {
        passed += count;
        if (passed > total) {
            throw ValueReader.tooFew();
        }
    }

    @Override
    public long read(int count) {
        long first = start + passed;
        skip(count);
        long values = output.reserve((long) count * length);
        for (int stream = 0; stream < length; stream++) {
            scatter(first + stream * total, count, values + stream, length);
        }
        return values;
    }

    private static void scatter(long from, int count, long to, long stride) {
        for (int i = 0; i < count; i++) {
            Memory.putByte(to + i * stride, Memory.getByte(from + i));
        }
    }
}
