package dev.ingot.runtime.nested;

import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.kernel.Hashing;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Strings;
import java.util.List;
import java.util.stream.IntStream;

/// Compares and hashes the values of one type, given as [Words], as Spark does.
///
/// The two zeros are equal and NaN is above all else. Arrays and structs compare part by part, where NULL equals NULL
/// and is below all else. Maps are equal if they hold the same entries in any order.
public final class ValueOrder {
    private enum Kind {
        INTEGER,
        WIDE,
        FLOAT,
        DOUBLE,
        TEXT,
        ARRAY,
        STRUCT,
        MAP
    }

    private static final int KEY_END = 0;
    private static final int KEY_NULL = 1;
    private static final int KEY_PRESENT = 2;

    private final Kind kind;
    private final Encoding encoding;
    private final int width;
    /// An array's element, a struct's fields, or a map's key and value.
    private final ValueOrder[] parts;
    private final int[] offsets;
    private final boolean equalAsBytes;

    public ValueOrder(DataType type) {
        List<DataType> types = type instanceof NestedType nested ? nested.children() : List.of();
        kind = kindOf(type);
        encoding = PackedArray.encoding(type);
        width = Words.width(encoding);
        parts = types.stream().map(ValueOrder::new).toArray(ValueOrder[]::new);
        offsets = IntStream.range(0, parts.length)
                .map(new PackedStruct(types)::offset)
                .toArray();
        equalAsBytes = width == Words.SPAN && isEqualAsBytes(type);
    }

    /// Whether equal values of the type are always the same bytes.
    public static boolean isEqualAsBytes(DataType type) {
        return !NestedType.contains(type, part -> part.isFloating() || part instanceof NestedType.MapType);
    }

    private static Kind kindOf(DataType type) {
        return switch (type) {
            case NestedType.ArrayType _ -> Kind.ARRAY;
            case NestedType.StructType _ -> Kind.STRUCT;
            case NestedType.MapType _ -> Kind.MAP;
            default ->
                switch (type.carrier()) {
                    case BOOLEAN, INT, LONG -> Kind.INTEGER;
                    case WIDE -> Kind.WIDE;
                    case FLOAT -> Kind.FLOAT;
                    case DOUBLE -> Kind.DOUBLE;
                    case BYTES -> Kind.TEXT;
                };
        };
    }

    /// How an array holds these values.
    public Encoding encoding() {
        return encoding;
    }

    /// As [Words] takes it.
    public int width() {
        return width;
    }

    /// Whether the first word alone gives the order, as a signed integer.
    public boolean isInteger() {
        return kind == Kind.INTEGER;
    }

    public int compare(long left, long leftSecond, long right, long rightSecond) {
        return switch (kind) {
            case INTEGER, FLOAT, DOUBLE -> Long.compare(rank(left), rank(right));
            case WIDE -> Int128.compare(left, leftSecond, right, rightSecond);
            case TEXT -> Strings.compare(left, (int) leftSecond, right, (int) rightSecond);
            case ARRAY -> compareArrays(left, right);
            case STRUCT -> compareStructs(left, right);
            case MAP -> compareMaps(left, right);
        };
    }

    public boolean equal(long left, long leftSecond, long right, long rightSecond) {
        if (kind == Kind.INTEGER) {
            return left == right;
        }
        return equalAsBytes
                ? Strings.equal(left, (int) leftSecond, right, (int) rightSecond)
                : compare(left, leftSecond, right, rightSecond) == 0;
    }

    /// A word that equal values share. It need not look random.
    public long hash(long first, long second) {
        if (equalAsBytes) {
            return Strings.hash(first, (int) second);
        }
        long hash = 0;
        switch (kind) {
            case ARRAY -> {
                for (int index = 0; index < PackedArray.count(first); index++) {
                    hash = Hashing.mix(hash + 1) + parts[0].hashElement(first, index);
                }
            }
            case STRUCT -> {
                for (int field = 0; field < parts.length; field++) {
                    hash = Hashing.mix(hash + 1)
                            + (PackedStruct.isNull(first, field)
                                    ? -1
                                    : parts[field].hash(firstOf(first, field), secondOf(first, field)));
                }
            }
            case MAP -> {
                for (int index = 0; index < PackedMap.count(first); index++) {
                    hash += Hashing.mix(Hashing.mix(parts[0].hashElement(PackedMap.keys(first), index))
                            + parts[1].hashElement(PackedMap.values(first), index));
                }
            }
            case WIDE -> hash = Hashing.mix(second) + first;
            default -> hash = rank(first);
        }
        return hash;
    }

    /// Compares two elements of arrays of these values.
    public int compareElements(long left, int leftIndex, long right, int rightIndex) {
        boolean leftNull = PackedArray.isNull(left, leftIndex);
        boolean rightNull = PackedArray.isNull(right, rightIndex);
        return leftNull || rightNull
                ? Boolean.compare(rightNull, leftNull)
                : compare(
                        Words.firstOfElement(left, leftIndex, width),
                        Words.secondOfElement(left, leftIndex, width),
                        Words.firstOfElement(right, rightIndex, width),
                        Words.secondOfElement(right, rightIndex, width));
    }

    /// How many of a value's [#sortWord]s say anything. A nested value has none.
    public int sortWords(long second) {
        return switch (kind) {
            case INTEGER, FLOAT, DOUBLE -> 1;
            case WIDE -> 2;
            case TEXT -> (int) Math.ceilDiv(second, Long.BYTES);
            case ARRAY, STRUCT, MAP -> 0;
        };
    }

    /// One of a series of unsigned words. Where two values' series first differ, the lesser value has the lesser word.
    public long sortWord(long first, long second, int index) {
        if (index >= sortWords(second)) {
            return 0;
        }
        long skipped = (long) index * Long.BYTES;
        return switch (kind) {
            case TEXT ->
                Long.reverseBytes(Memory.getPartialLong(first + skipped, (int) Math.min(second - skipped, Long.BYTES)));
            case WIDE -> index == 0 ? second ^ Long.MIN_VALUE : first;
            default -> rank(first) ^ Long.MIN_VALUE;
        };
    }

    /// The most bytes that [#writeKey] writes for a nested value of `length` bytes.
    public static long longestKey(int length) {
        return 2L * length + 2;
    }

    /// Writes bytes whose unsigned order is that of the values, and gives their end. Maps have no order.
    public long writeKey(long first, long second, long target) {
        long end = target;
        switch (kind) {
            case INTEGER, FLOAT, DOUBLE ->
                end = putBigEndian(end, rank(first) ^ (1L << (Byte.SIZE * width - 1)), width);
            case WIDE -> end = putBigEndian(putBigEndian(end, second ^ Long.MIN_VALUE, Long.BYTES), first, Long.BYTES);
            case TEXT -> {
                // A zero byte becomes 0 1, so that 0 0 can end the string.
                for (long next = first; next < first + second; next++) {
                    byte symbol = Memory.getByte(next);
                    end = symbol == 0 ? putBigEndian(end, 1, 2) : putBigEndian(end, symbol, 1);
                }
                end = putBigEndian(end, 0, 2);
            }
            case ARRAY -> {
                ValueOrder element = parts[0];
                for (int index = 0; index < PackedArray.count(first); index++) {
                    end = PackedArray.isNull(first, index)
                            ? putBigEndian(end, KEY_NULL, 1)
                            : element.writeKey(
                                    Words.firstOfElement(first, index, element.width),
                                    Words.secondOfElement(first, index, element.width),
                                    putBigEndian(end, KEY_PRESENT, 1));
                }
                end = putBigEndian(end, KEY_END, 1);
            }
            case STRUCT -> {
                for (int field = 0; field < parts.length; field++) {
                    end = PackedStruct.isNull(first, field)
                            ? putBigEndian(end, KEY_NULL, 1)
                            : parts[field].writeKey(
                                    firstOf(first, field), secondOf(first, field), putBigEndian(end, KEY_PRESENT, 1));
                }
            }
            case MAP -> throw new IllegalStateException("maps have no order");
        }
        return end;
    }

    private static long putBigEndian(long target, long value, int bytes) {
        for (int index = 0; index < bytes; index++) {
            Memory.putByte(target + index, (byte) (value >> (Byte.SIZE * (bytes - 1 - index))));
        }
        return target + bytes;
    }

    /// A number as a signed integer of its own width and order. NaN is always written with the same, positive bits.
    private long rank(long word) {
        if (kind == Kind.INTEGER || word >= 0) {
            return word;
        }
        return (kind == Kind.FLOAT ? Integer.MIN_VALUE : Long.MIN_VALUE) - word;
    }

    private long hashElement(long array, int index) {
        return PackedArray.isNull(array, index)
                ? -1
                : hash(Words.firstOfElement(array, index, width), Words.secondOfElement(array, index, width));
    }

    private int compareArrays(long left, long right) {
        int shared = Math.min(PackedArray.count(left), PackedArray.count(right));
        for (int index = 0; index < shared; index++) {
            int order = parts[0].compareElements(left, index, right, index);
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(PackedArray.count(left), PackedArray.count(right));
    }

    private int compareStructs(long left, long right) {
        for (int field = 0; field < parts.length; field++) {
            boolean leftNull = PackedStruct.isNull(left, field);
            boolean rightNull = PackedStruct.isNull(right, field);
            int order = leftNull || rightNull
                    ? Boolean.compare(rightNull, leftNull)
                    : parts[field].compare(
                            firstOf(left, field), secondOf(left, field), firstOf(right, field), secondOf(right, field));
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }

    private int compareMaps(long left, long right) {
        int order = Integer.compare(PackedMap.count(left), PackedMap.count(right));
        IndexSort lefts = byKey(left);
        IndexSort rights = byKey(right);
        for (int index = 0; order == 0 && index < PackedMap.count(left); index++) {
            order = parts[0].compareElements(
                    PackedMap.keys(left), lefts.at(index), PackedMap.keys(right), rights.at(index));
            if (order == 0) {
                order = parts[1].compareElements(
                        PackedMap.values(left), lefts.at(index), PackedMap.values(right), rights.at(index));
            }
        }
        return order;
    }

    private IndexSort byKey(long map) {
        return new IndexSort().sort(PackedMap.keys(map), parts[0], true);
    }

    private long firstOf(long struct, int field) {
        return Words.firstOfField(struct, offsets[field], parts[field].width);
    }

    private long secondOf(long struct, int field) {
        return Words.secondOfField(struct, offsets[field], parts[field].width);
    }
}
