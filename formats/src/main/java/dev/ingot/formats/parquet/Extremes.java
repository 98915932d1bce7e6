package dev.ingot.formats.parquet;

import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Strings;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Bounds on some values, as statistics store them.
@SuppressWarnings("ArrayRecordComponent") // Never compared as a whole.
record Extremes(byte[] min, byte[] max) {
    /// Longer strings are cut, so that footers stay small.
    private static final int LONGEST_BOUND = 64;

    /// The bounds of at least one value in the form that [Entries] describes. There are none if a value is NaN, which
    /// readers order in different ways.
    static @Nullable Extremes of(FileColumn.Leaf leaf, long values, int count) {
        return switch (leaf.physical()) {
            case BOOLEAN, INT32, INT64, INT96 -> ofIntegers(values, Math.max(1, leaf.length()), count);
            case FLOAT, DOUBLE -> ofFloating(values, leaf.length(), count);
            case FIXED_LEN_BYTE_ARRAY -> ofDecimals(values, leaf.length(), count);
            case BYTE_ARRAY -> ofStrings(values, count, leaf.type() == Primitive.STRING);
        };
    }

    /// The bounds of all the values in `parts`, if each part that has values has bounds.
    static @Nullable Extremes span(FileColumn.Leaf leaf, List<Entries> parts) {
        Comparator<byte[]> order = switch (leaf.physical()) {
            case BOOLEAN, INT32, INT64, INT96 -> Comparator.comparingLong(LittleEndian::toLong);
            case FLOAT, DOUBLE -> Comparator.comparingDouble(LittleEndian::toDouble);
            case FIXED_LEN_BYTE_ARRAY -> Comparator.comparing(BigInteger::new);
            case BYTE_ARRAY -> Arrays::compareUnsigned;
        };
        Extremes whole = null;
        for (Entries part : parts) {
            Extremes next = part.extremes();
            if (next != null) {
                whole = whole == null
                        ? next
                        : new Extremes(
                                order.compare(next.min, whole.min) < 0 ? next.min : whole.min,
                                order.compare(next.max, whole.max) > 0 ? next.max : whole.max);
            } else if (part.valueCount() > 0) {
                return null;
            }
        }
        return whole;
    }

    /// The same bounds as numbers, if the values are stored as integers.
    static Optional<Range> integerSpan(FileColumn.Leaf leaf, List<Entries> parts) {
        boolean integers = leaf.physical() == PhysicalType.INT32 || leaf.physical() == PhysicalType.INT64;
        return Optional.ofNullable(integers ? span(leaf, parts) : null)
                .map(bounds -> new Range(LittleEndian.toLong(bounds.min), LittleEndian.toLong(bounds.max)));
    }

    private static Extremes ofIntegers(long values, int width, int count) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = 0; i < count; i++) {
            long value = Integers.get(values, width, i);
            min = Math.min(min, value);
            max = Math.max(max, value);
        }
        return new Extremes(LittleEndian.ofLong(min, width), LittleEndian.ofLong(max, width));
    }

    /// The format asks for a bound of zero to cover both zeros.
    private static @Nullable Extremes ofFloating(long values, int width, int count) {
        double min = Double.POSITIVE_INFINITY;
        double max = Double.NEGATIVE_INFINITY;
        boolean nan = false;
        for (long i = 0; i < count; i++) {
            double value =
                    width == Float.BYTES ? Memory.getFloat(values + i * width) : Memory.getDouble(values + i * width);
            min = value < min ? value : min;
            max = value > max ? value : max;
            nan |= Double.isNaN(value);
        }
        return nan
                ? null
                : new Extremes(
                        LittleEndian.ofDouble(min == 0 ? -0.0 : min, width), LittleEndian.ofDouble(max + 0.0, width));
    }

    private static Extremes ofDecimals(long values, int width, int count) {
        long min = values;
        long max = values;
        for (long value = values; value < values + (long) count * width; value += width) {
            min = compareDecimals(value, min) < 0 ? value : min;
            max = compareDecimals(value, max) > 0 ? value : max;
        }
        return new Extremes(Memory.getBytes(min, width), Memory.getBytes(max, width));
    }

    private static int compareDecimals(long left, long right) {
        return Int128.compare(
                bigEndian(left + Long.BYTES), bigEndian(left), bigEndian(right + Long.BYTES), bigEndian(right));
    }

    private static long bigEndian(long address) {
        return Long.reverseBytes(Memory.getLong(address));
    }

    /// Most values are settled by their first word, which is compared as a number.
    private static @Nullable Extremes ofStrings(long values, int count, boolean text) {
        long min = values;
        long max = values;
        long minHead = head(values);
        long maxHead = minHead;
        long value = values;
        for (int i = 0; i < count; i++, value += Integer.BYTES + Memory.getInt(value)) {
            long head = head(value);
            if (head < minHead || (head == minHead && compareTails(value, min) < 0)) {
                min = value;
                minHead = head;
            }
            if (head > maxHead || (head == maxHead && compareTails(value, max) > 0)) {
                max = value;
                maxHead = head;
            }
        }
        byte[] upper = start(max, text);
        if (upper.length < Memory.getInt(max)) {
            upper = above(upper, text);
        }
        return upper == null ? null : new Extremes(start(min, text), upper);
    }

    /// A string's first seven bytes and its length up to eight, ordered as the string is.
    private static long head(long value) {
        int length = Math.min(Memory.getInt(value), Long.BYTES);
        long kept = ~(-1L >>> (Math.min(length, Long.BYTES - 1) * Byte.SIZE));
        return ((bigEndian(value + Integer.BYTES) & kept) | length) + Long.MIN_VALUE;
    }

    private static int compareTails(long left, long right) {
        int length = Memory.getInt(left);
        return length < Long.BYTES
                ? 0
                : Strings.compare(left + Integer.BYTES, length, right + Integer.BYTES, Memory.getInt(right));
    }

    /// As much of a value as a bound may have. Text is cut between characters.
    private static byte[] start(long value, boolean text) {
        int whole = Memory.getInt(value);
        int length = Math.min(whole, LONGEST_BOUND);
        while (text
                && 0 < length
                && length < whole
                && Utf8.isContinuation(Memory.getByte(value + Integer.BYTES + length))) {
            length--;
        }
        return Memory.getBytes(value + Integer.BYTES, length);
    }

    /// A short value that is above all that start with `prefix`. In text, only the last byte of a character can rise.
    private static byte @Nullable [] above(byte[] prefix, boolean text) {
        for (int end = prefix.length; end > 0; end--) {
            int last = Byte.toUnsignedInt(prefix[end - 1]);
            boolean endsCharacter = end == prefix.length || !Utf8.isContinuation(prefix[end]);
            if (text ? endsCharacter && last != 0x7F && last < 0xBF : last < 0xFF) {
                byte[] raised = Arrays.copyOf(prefix, end);
                raised[end - 1]++;
                return raised;
            }
        }
        return null;
    }
}
