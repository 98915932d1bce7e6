package dev.ingot.runtime.vector;

import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/// Values that favour edges: the limits of each width, NaN and the zeros, and strings that nearly match each other.
///
/// @param fresh draws another value like the column's own, never null
public record RandomColumn(DataType type, List<Object> values, Supplier<Object> fresh) {
    public static final List<DataType> TYPES =
            List.of(Primitive.BIGINT, new DecimalType(18, 2), Primitive.FLOAT, Primitive.DOUBLE, Primitive.STRING);

    private static final long[] CENTERS = {
        0, 0, 100, -128, 32767, -32768, Integer.MAX_VALUE, Integer.MIN_VALUE, 1L << 40
    };
    private static final double[] SPECIAL = {
        0.0,
        -0.0,
        Double.NaN,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY,
        Double.MIN_VALUE,
        -Double.MIN_VALUE,
        Double.MAX_VALUE,
        Float.MAX_VALUE,
        Float.MIN_VALUE,
        0.1,
        0.1f,
        -0.1,
        -0.1f,
        1,
        -1,
        Double.longBitsToDouble(-1)
    };
    private static final byte[] LETTERS = {'a', 'b', 0, (byte) 0xFF};

    public static RandomColumn of(SplittableRandom random, DataType type, int rows) {
        Supplier<Object> fresh = switch (type.carrier()) {
            case BYTES -> strings(random);
            case FLOAT, DOUBLE ->
                () -> random.nextBoolean() ? SPECIAL[random.nextInt(SPECIAL.length)] : random.nextDouble(-2, 2);
            default -> integers(random, type == Primitive.BIGINT);
        };
        double nulls = new double[] {0, 0, 0, 0.02, 0.3, 0.99}[random.nextInt(6)];
        List<Object> values = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            Object value = random.nextDouble() < nulls ? null : fresh.get();
            values.add(
                    type == Primitive.FLOAT && value instanceof Double number
                            ? (Object) (double) number.floatValue()
                            : value);
        }
        if (type == Primitive.BIGINT && random.nextInt(3) == 0) {
            values.sort(Comparator.nullsFirst(Comparator.comparing(Long.class::cast)));
        }
        return new RandomColumn(type, values, fresh);
    }

    public static Bytes string(SplittableRandom random, int length) {
        byte[] bytes = new byte[length];
        for (int i = 0; i < length; i++) {
            bytes[i] = LETTERS[random.nextInt(random.nextInt(8) == 0 ? LETTERS.length : 2)];
        }
        return new Bytes(bytes);
    }

    private static Supplier<Object> integers(SplittableRandom random, boolean extremes) {
        long center = extremes && random.nextInt(8) == 0 ? Long.MAX_VALUE : CENTERS[random.nextInt(CENTERS.length)];
        int spread = 1 << random.nextInt(1, 20);
        return () -> center + random.nextInt(-spread, spread);
    }

    private static Supplier<Object> strings(SplittableRandom random) {
        int longest = new int[] {3, 9, 12, 100, 300}[random.nextInt(5)];
        return () -> string(random, random.nextInt(longest));
    }

    /// One of the column's values, or one like them.
    public Object pick(SplittableRandom random) {
        Object value = values.isEmpty() || random.nextInt(4) == 0 ? null : values.get(random.nextInt(values.size()));
        return value == null ? fresh.get() : value;
    }
}
