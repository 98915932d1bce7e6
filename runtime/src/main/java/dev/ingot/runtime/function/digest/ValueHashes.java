package dev.ingot.runtime.function.digest;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.Binding;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.nested.PackedStruct;
import dev.ingot.runtime.nested.Words;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Integers;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// `hash` and `xxhash64`, bit for bit as Spark gives them. Each call here folds one value into the hash so far, which a
/// NULL leaves as it is; the analyzer chains the calls.
public final class ValueHashes {
    public static final long SEED = 42;

    private ValueHashes() {}

    /// How to hash the values of one type, given as their [Words].
    public static final class Hasher {
        private final HashAlgorithm algorithm;
        private final DataType type;
        private final int width;
        private final Hasher[] parts;
        private final @Nullable PackedStruct layout;

        private Hasher(HashAlgorithm algorithm, DataType type) {
            this.algorithm = algorithm;
            this.type = type;
            width = Words.width(type);
            layout = type instanceof NestedType.StructType struct ? PackedStruct.of(struct) : null;
            List<DataType> partTypes = switch (type) {
                case NestedType.MapType _ ->
                    throw new QueryException(
                            SqlState.TYPE_MISMATCH, "a map cannot be hashed, since its order is arbitrary");
                case NestedType.ArrayType array -> List.of(array.element());
                default -> layout == null ? List.of() : layout.types();
            };
            parts = partTypes.stream().map(part -> new Hasher(algorithm, part)).toArray(Hasher[]::new);
        }

        private long hash(FunctionContext context, long first, long second, long seed) {
            return switch (type.carrier()) {
                case BOOLEAN, INT -> algorithm.ofInt((int) first, seed);
                case LONG -> algorithm.ofLong(first, seed);
                case FLOAT -> ofFloat(seed, false, Float.intBitsToFloat((int) first), algorithm);
                case DOUBLE -> ofDouble(seed, false, Double.longBitsToDouble(first), algorithm);
                case WIDE -> ofWide(context, seed, false, first, second, algorithm);
                case BYTES ->
                    type instanceof NestedType
                            ? hashParts(context, first, seed)
                            : algorithm.ofBytes(first, (int) second, seed);
            };
        }

        private long hashParts(FunctionContext context, long value, long seed) {
            long hash = seed;
            for (int i = 0; layout != null && i < parts.length; i++) {
                if (!PackedStruct.isNull(value, i)) {
                    int offset = layout.offset(i);
                    hash = parts[i].hash(
                            context,
                            Words.firstOfField(value, offset, parts[i].width),
                            Words.secondOfField(value, offset, parts[i].width),
                            hash);
                }
            }
            for (int i = 0; layout == null && i < PackedArray.count(value); i++) {
                if (!PackedArray.isNull(value, i)) {
                    hash = parts[0].hash(
                            context,
                            Words.firstOfElement(value, i, parts[0].width),
                            Words.secondOfElement(value, i, parts[0].width),
                            hash);
                }
            }
            return hash;
        }
    }

    /// The step whose operands are the hash so far, as a BIGINT, and a value of the type.
    public static ScalarFunction bind(String name, HashAlgorithm algorithm, DataType type) {
        Binding binding = new Binding(name, List.of(Primitive.BIGINT, type), Primitive.BIGINT).seeingNull(1);
        if (type instanceof NestedType.ArrayType(DataType element)
                && element.carrier().isInteger()) {
            return binding.to(ValueHashes.class, "ofIntegers", Words.width(element), algorithm);
        }
        return type instanceof NestedType
                ? binding.to(ValueHashes.class, "ofNested", new Hasher(algorithm, type))
                : binding.to(ValueHashes.class, "of" + Binding.suffix(type), algorithm);
    }

    /// The last step of `hash`, whose value always fits.
    public static ScalarFunction bindNarrowing() {
        return new Binding("int", List.of(Primitive.BIGINT), Primitive.INT).to(Math.class, "toIntExact");
    }

    public static long ofBoolean(long seed, boolean isNull, boolean value, HashAlgorithm algorithm) {
        return ofInt(seed, isNull, value ? 1 : 0, algorithm);
    }

    public static long ofInt(long seed, boolean isNull, int value, HashAlgorithm algorithm) {
        return isNull ? seed : algorithm.ofInt(value, seed);
    }

    public static long ofLong(long seed, boolean isNull, long value, HashAlgorithm algorithm) {
        return isNull ? seed : algorithm.ofLong(value, seed);
    }

    public static long ofFloat(long seed, boolean isNull, float value, HashAlgorithm algorithm) {
        return ofInt(seed, isNull, Float.floatToIntBits(value + 0f), algorithm);
    }

    public static long ofDouble(long seed, boolean isNull, double value, HashAlgorithm algorithm) {
        return ofLong(seed, isNull, Double.doubleToLongBits(value + 0.0), algorithm);
    }

    /// Hashes the bytes that `BigInteger.toByteArray` gives: the fewest that keep the sign, highest first.
    public static long ofWide(
            FunctionContext context, long seed, boolean isNull, long low, long high, HashAlgorithm algorithm) {
        long sign = high >> 63;
        int spare = high == sign
                ? Long.SIZE + Long.numberOfLeadingZeros(low ^ sign)
                : Long.numberOfLeadingZeros(high ^ sign);
        int skipped = (spare - 1) / Byte.SIZE;
        long bytes = context.arena().allocate(2 * Long.BYTES);
        Memory.putLong(bytes, Long.reverseBytes(high));
        Memory.putLong(bytes + Long.BYTES, Long.reverseBytes(low));
        return ofBytes(seed, isNull, bytes + skipped, 2 * Long.BYTES - skipped, algorithm);
    }

    public static long ofBytes(long seed, boolean isNull, long bytes, int length, HashAlgorithm algorithm) {
        return isNull ? seed : algorithm.ofBytes(bytes, length, seed);
    }

    public static long ofIntegers(
            long seed, boolean isNull, long array, int length, int width, HashAlgorithm algorithm) {
        if (isNull) {
            return seed;
        }
        long hash = seed;
        long slots = PackedArray.slots(array);
        for (int index = 0, count = PackedArray.count(array); index < count; index++) {
            if (!PackedArray.isNull(array, index)) {
                long value = Integers.get(slots, width, index);
                hash = width == Long.BYTES ? algorithm.ofLong(value, hash) : algorithm.ofInt((int) value, hash);
            }
        }
        return hash;
    }

    public static long ofNested(
            FunctionContext context, long seed, boolean isNull, long value, int length, Hasher hasher) {
        return isNull ? seed : hasher.hashParts(context, value, seed);
    }
}
