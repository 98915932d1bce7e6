package dev.ingot.spark.translate;

import dev.ingot.planner.expr.ExactNumbers;
import dev.ingot.planner.expr.Literal;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.spark.data.SparkTypes;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/// Spark's constants, which it holds in its internal forms, as Ingot's.
public final class Constants {
    private Constants() {}

    static DataType type(org.apache.spark.sql.types.DataType type) {
        return SparkTypes.of(type).orElseThrow(() -> QueryException.unsupported("the type " + type.sql()));
    }

    public static Literal of(@Nullable Object value, DataType type) {
        return new Literal(held(value, type), type);
    }

    private static @Nullable Object held(@Nullable Object value, DataType type) {
        return switch (value) {
            case null -> null;
            case Byte small -> (int) small;
            case Short small -> (int) small;
            case Decimal decimal -> decimal.toJavaBigDecimal().setScale(ExactNumbers.scale(type), RoundingMode.HALF_UP);
            case UTF8String text when text.isValid() -> text.toString();
            case UTF8String _ -> throw QueryException.unsupported("a constant string that is not UTF-8");
            case byte[] bytes -> new Bytes(bytes);
            case ArrayData array -> parts(array, array.numElements(), _ -> ((NestedType) type).part(0));
            case InternalRow row -> parts(row, row.numFields(), ((NestedType) type)::part);
            case MapData map ->
                Arrays.asList(
                        held(map.keyArray(), ((NestedType) type).part(0)),
                        held(map.valueArray(), ((NestedType) type).part(1)));
            default -> value;
        };
    }

    private static List<@Nullable Object> parts(SpecializedGetters values, int count, IntFunction<DataType> types) {
        List<@Nullable Object> parts = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            DataType type = types.apply(i);
            parts.add(values.isNullAt(i) ? null : held(values.get(i, SparkTypes.toSpark(type)), type));
        }
        return parts;
    }
}
