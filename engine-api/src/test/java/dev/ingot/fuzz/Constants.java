package dev.ingot.fuzz;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// The values in tables and queries. Each is made from a whole number, its *ordinal*, so that one choice of numbers
/// gives every type its runs, its repeats and the edges of its encodings. A greater ordinal mostly gives a greater
/// value.
final class Constants {
    private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();
    private static final int[] EDGE_BITS = {7, 7, 8, 15, 15, 16, 24, 31, 31, 32, 53, 62, 63, 63, 64, 100, 126};

    /// Ordered by their UTF-8, with lengths on both sides of the words in which strings are compared.
    private static final List<String> WORDS = List.of(
            "",
            " 3 ",
            "-1",
            "0",
            "12",
            "3",
            "A",
            "a",
            "a ",
            "a%b_c",
            "ab",
            "abcdefg",
            "abcdefgh",
            "abcdefghi",
            "b",
            "b,a,,c",
            "the same start, ",
            "the same start, and then far more than a zone map keeps",
            "the same start, then one",
            "é",
            "日本語",
            "\uFF5E",
            "😀 ok");

    private Constants() {}

    /// A number near zero, or near where an encoding ends.
    static BigInteger ordinal(Dice dice, int edgeOneIn) {
        if (!dice.oneIn(edgeOneIn)) {
            return BigInteger.valueOf(dice.oneIn(4) ? dice.between(-9, 24) : dice.below(5));
        }
        return edge(dice, EDGE_BITS[dice.below(EDGE_BITS.length)]);
    }

    static BigInteger edge(Dice dice, int bits) {
        BigInteger edge = BigInteger.ONE.shiftLeft(bits).add(BigInteger.valueOf(dice.pick(-2, -1, -1, -1, 0)));
        return dice.oneIn(2) ? edge : edge.not();
    }

    /// A `Boolean`, `BigDecimal`, `Double`, `String`, `LocalDate`, `LocalDateTime`, or a `List` of parts.
    static Object of(Type type, BigInteger ordinal) {
        int small = ordinal.mod(BigInteger.valueOf(1_000_003)).intValue();
        return switch (type.family()) {
            case BOOLEAN -> ordinal.testBit(0);
            case INTEGER -> new BigDecimal(clamp(ordinal, BigInteger.ONE.shiftLeft(type.bits() - 1), 0));
            case DECIMAL -> {
                // Small values are halves, so that they meet integers and other scales.
                boolean half = ordinal.bitLength() < 6 && type.scale() > 0;
                BigInteger unscaled =
                        half ? ordinal.multiply(BigInteger.TEN.pow(type.scale()).shiftRight(1)) : ordinal;
                yield new BigDecimal(clamp(unscaled, BigInteger.TEN.pow(type.precision()), 1), type.scale());
            }
            case FLOATING -> floating(ordinal);
            case STRING ->
                ordinal.abs().compareTo(BigInteger.valueOf(WORDS.size())) < 0
                        ? WORDS.get(Math.floorMod(ordinal.intValue() * 7, WORDS.size()))
                        : (small % 3 == 0 ? "" : "the same start, ") + ordinal;
            case DATE -> LocalDate.ofEpochDay(Math.clamp(saturate(ordinal), -100_000, 2_000_000));
            case TIMESTAMP ->
                ordinal.bitLength() < 6
                        ? EPOCH.plusHours(ordinal.longValue() * 12)
                        : EPOCH.plus(Math.clamp(saturate(ordinal), -(1L << 53), 1L << 57), ChronoUnit.MICROS);
            case ARRAY ->
                Arrays.asList(
                                part(Type.INT, ordinal, small % 7 == 3),
                                BigDecimal.ONE,
                                part(Type.INT, ordinal.not(), small % 5 == 4),
                                BigDecimal.ONE)
                        .subList(0, small * 3 % 5);
            case STRUCT ->
                Arrays.asList(
                        part(Type.INT, ordinal.shiftRight(1), small % 5 == 2),
                        part(Type.STRING, ordinal, small % 4 == 3));
        };
    }

    /// Quarters, whose sums are exact in any order, and the values that are not like others.
    private static double floating(BigInteger ordinal) {
        return switch (Math.clamp(saturate(ordinal), -(1 << 20), 1 << 20)) {
            case 1 << 20 -> Double.POSITIVE_INFINITY;
            case -(1 << 20) -> Double.NEGATIVE_INFINITY;
            case 4, 127 -> Double.NaN;
            case 3, -128 -> -0.0;
            default -> ordinal.doubleValue() / (ordinal.bitLength() < 6 ? 2 : 4);
        };
    }

    private static @Nullable Object part(Type type, BigInteger ordinal, boolean absent) {
        return absent ? null : of(type, ordinal);
    }

    private static long saturate(BigInteger number) {
        return clamp(number, BigInteger.ONE.shiftLeft(Long.SIZE - 1), 0).longValue();
    }

    /// To below `bound`, and to no less than `margin - bound`.
    private static BigInteger clamp(BigInteger number, BigInteger bound, int margin) {
        return number.min(bound.subtract(BigInteger.ONE))
                .max(BigInteger.valueOf(margin).subtract(bound));
    }

    static double magnitude(@Nullable Object value) {
        return value instanceof Number number && Double.isFinite(number.doubleValue())
                ? Math.abs(number.doubleValue())
                : 0;
    }

    static Sql literal(Type type, @Nullable Object value) {
        return Sql.either(
                spark(type, value),
                "CAST(" + (value == null ? "NULL" : "'" + text(type, value).replace("'", "''") + "'") + " AS "
                        + type.name(Dialect.DUCKDB) + ")");
    }

    /// The text from which DuckDB casts a value.
    static String text(Type type, Object value) {
        return switch (value) {
            case BigDecimal number -> number.toPlainString();
            case LocalDateTime time -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
            case List<?> parts when type.equals(Type.ARRAY) -> "[" + elements(parts) + "]";
            case List<?> parts ->
                "{n: " + parts.get(0) + ", s: " + (parts.get(1) == null ? "NULL" : "'" + parts.get(1) + "'") + "}";
            default -> value.toString();
        };
    }

    private static String spark(Type type, @Nullable Object value) {
        String name = type.name(Dialect.SPARK);
        return switch (value) {
            case null -> "CAST(NULL AS " + name + ")";
            case Boolean truth -> truth.toString();
            case String text -> "'" + text + "'";
            case BigDecimal number
            when type.is(Type.Family.INTEGER) ->
                number
                        + (type.equals(Type.TINYINT)
                                ? "Y"
                                : type.equals(Type.SMALLINT) ? "S" : type.equals(Type.INT) ? "" : "L");
            case BigDecimal number ->
                number.precision() == type.precision() && number.scale() == type.scale()
                        ? number.toPlainString() + "BD"
                        : "CAST(" + number.toPlainString() + " AS " + name + ")";
            case Double number -> "CAST('" + number + "' AS " + name + ")";
            case List<?> parts when type.equals(Type.ARRAY) -> "CAST(array(" + elements(parts) + ") AS " + name + ")";
            case List<?> parts ->
                "named_struct('n', " + spark(Type.INT, parts.get(0)) + ", 's', " + spark(Type.STRING, parts.get(1))
                        + ")";
            default -> name + " '" + text(type, value) + "'";
        };
    }

    private static String elements(List<?> parts) {
        return parts.stream().map(String::valueOf).collect(Collectors.joining(", "));
    }
}
