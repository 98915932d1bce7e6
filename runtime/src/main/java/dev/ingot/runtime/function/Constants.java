package dev.ingot.runtime.function;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.function.time.DateTimeText;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.memory.MemoryBudget;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/// Evaluates, orders and prints constants, held as [DataType] describes.
public final class Constants {
    private static final long OPTIONAL_BYTES = 8 << 20;

    private Constants() {}

    /// A budget for constants that the query could as well compute itself, off the host's heap.
    public static MemoryBudget allowance() {
        return new LimitedBudget(OPTIONAL_BYTES);
    }

    /// Calls a function on operands of its `operandTypes`.
    ///
    /// @throws QueryException as the function would in a query
    public static @Nullable Object invoke(ScalarFunction function, List<? extends @Nullable Object> operands) {
        return invoke(function, operands, LimitedBudget.unlimited());
    }

    /// Likewise, but fails with SQLSTATE 53200 unless `heap` has room for the result, to which it is charged.
    public static @Nullable Object invoke(
            ScalarFunction function, List<? extends @Nullable Object> operands, MemoryBudget heap) {
        for (int index = 0; index < operands.size(); index++) {
            if (operands.get(index) == null && !function.takesNull(index)) {
                return null;
            }
        }
        return Invoker.invoke(function, operands, heap);
    }

    /// SQL's order: strings by their UTF-8 bytes, the two zeros equal, and NaN equal to itself and above all else.
    public static int compare(DataType type, Object left, Object right) {
        if (type instanceof DecimalType) {
            return ((BigDecimal) left).compareTo((BigDecimal) right);
        }
        return switch (type.carrier()) {
            case BOOLEAN -> Boolean.compare((Boolean) left, (Boolean) right);
            case INT, LONG -> Long.compare(((Number) left).longValue(), ((Number) right).longValue());
            case FLOAT, DOUBLE ->
                Double.compare(((Number) left).doubleValue() + 0.0, ((Number) right).doubleValue() + 0.0);
            case BYTES ->
                type instanceof NestedType nested
                        ? compareParts(nested, (List<?>) left, (List<?>) right)
                        : Bytes.of(left).compareTo(Bytes.of(right));
            case WIDE -> throw new IllegalArgumentException("only decimals are wide");
        };
    }

    /// Part by part, with NULL below all else.
    private static int compareParts(NestedType type, List<?> left, List<?> right) {
        for (int index = 0; index < Math.min(left.size(), right.size()); index++) {
            Object first = left.get(index);
            Object second = right.get(index);
            int order = first == null || second == null
                    ? Boolean.compare(first != null, second != null)
                    : compare(type.part(index), first, second);
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(left.size(), right.size());
    }

    /// The constant as `CAST(value AS STRING)` gives it.
    public static String text(DataType type, Object value, ZoneId zone) {
        return switch (type) {
            case DecimalType _ -> ((BigDecimal) value).toPlainString();
            case IntervalType _ -> String.valueOf(invoke(Casts.bind(type, Primitive.STRING, zone), List.of(value)));
            case Primitive.DATE -> DateTimeText.formatDate((Integer) value);
            case Primitive.TIMESTAMP -> DateTimeText.formatTimestamp(new SessionZone(zone).toLocal((Long) value));
            case Primitive.TIMESTAMP_NTZ -> DateTimeText.formatTimestamp((Long) value);
            case Primitive.BINARY -> new String(((Bytes) value).toArray(), StandardCharsets.UTF_8);
            case NestedType nested -> nestedText(nested, (List<?>) value, zone);
            case Primitive _ -> value.toString();
        };
    }

    private static String nestedText(NestedType type, List<?> parts, ZoneId zone) {
        StringJoiner text = type instanceof NestedType.ArrayType
                ? new StringJoiner(", ", "[", "]")
                : new StringJoiner(", ", "{", "}");
        if (type instanceof NestedType.MapType(DataType key, DataType value)) {
            List<?> keys = (List<?>) parts.getFirst();
            List<?> values = (List<?>) parts.getLast();
            for (int index = 0; index < keys.size(); index++) {
                text.add(partText(key, keys.get(index), zone) + " -> " + partText(value, values.get(index), zone));
            }
        } else {
            for (int index = 0; index < parts.size(); index++) {
                text.add(partText(type.part(index), parts.get(index), zone));
            }
        }
        return text.toString();
    }

    private static String partText(DataType type, @Nullable Object part, ZoneId zone) {
        return part == null ? "null" : text(type, part, zone);
    }

    /// The constant as Spark writes a literal in SQL, such as `1L`, `'a'` or `DATE '1995-03-15'`.
    public static String sql(DataType type, @Nullable Object value, ZoneId zone) {
        if (value == null) {
            return type == Primitive.VOID ? "NULL" : "CAST(NULL AS " + type.sql() + ")";
        }
        String text = text(type, value, zone);
        return switch (type) {
            case Primitive.STRING -> "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
            case Primitive.TINYINT -> text + "Y";
            case Primitive.SMALLINT -> text + "S";
            case Primitive.BIGINT -> text + "L";
            case Primitive.DOUBLE -> Double.isFinite((Double) value) ? text + "D" : "CAST('" + text + "' AS DOUBLE)";
            case Primitive.FLOAT -> "CAST('" + text + "' AS FLOAT)";
            case DecimalType _ -> text + "BD";
            case Primitive.DATE, Primitive.TIMESTAMP, Primitive.TIMESTAMP_NTZ -> type.sql() + " '" + text + "'";
            case Primitive.BINARY -> value.toString();
            case Primitive _, IntervalType _, NestedType _ -> text;
        };
    }
}
