package dev.ingot.formats.parquet;

import dev.ingot.formats.file.FileErrors;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.Strings;
import dev.ingot.runtime.vector.Views;

/// DELTA_BYTE_ARRAY: how many bytes each value shares with the one before, as [DeltaIntegers], then the rest of each as
/// [DeltaLengthStrings].
final class DeltaStrings implements StoredValues {
    private final int fixedLength;
    private final DeltaIntegers prefixes;
    private final DeltaLengthStrings suffixes;

    /// They take turns, so that the last value of one call is still there for the next.
    private Buffer current;

    private Buffer spare;
    private long previous;
    private int previousLength;

    /// @param fixedLength the length of every value, or 0 if they may differ
    DeltaStrings(int fixedLength, long start, long end, LeafBuffers buffers) {
        this.fixedLength = fixedLength;
        // The suffixes are done with the buffer of lengths by the time the prefixes are read.
        this.prefixes = new DeltaIntegers(Integer.BYTES, start, end, buffers.lengths);
        this.suffixes = new DeltaLengthStrings(DeltaIntegers.endOf(start, end, buffers.lengths), end, buffers);
        this.current = buffers.strings;
        this.spare = buffers.moreStrings;
    }

    @Override
    public long read(int count) {
        long views = suffixes.read(count);
        if (count == 0) {
            return views;
        }
        long shared = prefixes.read(count);
        Buffer target = spare;
        spare = current;
        current = target;
        long bytes = target.reserve(measure(shared, views, count));
        long next = bytes;
        for (long i = 0; i < count; i++) {
            long view = views + i * Views.BYTES;
            int prefix = Memory.getInt(shared + i * Integer.BYTES);
            Strings.copy(previous, next, prefix);
            Strings.copy(Views.address(view), next + prefix, Views.length(view));
            previous = next;
            previousLength = prefix + Views.length(view);
            Views.put(view, next, previousLength);
            next += previousLength;
        }
        return fixedLength > 0 ? bytes : views;
    }

    /// No value is longer than all the suffixes, and so than the page.
    private long measure(long shared, long views, int count) {
        long total = 0;
        long length = previousLength;
        for (long i = 0; i < count; i++) {
            long prefix = Integer.toUnsignedLong(Memory.getInt(shared + i * Integer.BYTES));
            if (prefix > length) {
                throw FileErrors.damaged("a value shares more bytes than the one before has");
            }
            length = prefix + Views.length(views + i * Views.BYTES);
            if (fixedLength > 0 && length != fixedLength) {
                throw FileErrors.damaged("a value has " + length + " bytes where its type has " + fixedLength);
            }
            total += length;
        }
        return total;
    }
}
