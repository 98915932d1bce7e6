package dev.ingot.engine;

import dev.ingot.runtime.function.Constants;
import dev.ingot.runtime.host.JavaValues;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.List;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VarBinaryVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.complex.ListVector;
import org.jspecify.annotations.Nullable;

/// Reads single values of a result's vectors.
public final class ResultCells {
    private ResultCells() {}

    /// The value as a standard Java object.
    public static @Nullable Object value(FieldVector vector, int row, DataType type) {
        Object constant = constant(vector, row, type);
        return isPlain(type) ? constant : JavaValues.toJava(constant, type);
    }

    /// Most cells are numbers and strings, and a switch over types takes longer than reading one.
    private static boolean isPlain(DataType type) {
        return type == Primitive.STRING
                || type == Primitive.BOOLEAN
                || type == Primitive.INT
                || type == Primitive.BIGINT
                || type.isFloating()
                || type instanceof DecimalType;
    }

    /// The value as `CAST(value AS STRING)` gives it.
    public static @Nullable String text(FieldVector vector, int row, DataType type, ZoneId zone) {
        Object constant = constant(vector, row, type);
        return constant == null ? null : Constants.text(type, constant, zone);
    }

    private static @Nullable Object constant(FieldVector vector, int row, DataType type) {
        if (vector.isNull(row)) {
            return null;
        }
        if (isPlain(type)) {
            return type == Primitive.STRING
                    ? new String(((VarCharVector) vector).get(row), StandardCharsets.UTF_8)
                    : vector.getObject(row);
        }
        return switch (type) {
            case Primitive.BINARY -> new Bytes(((VarBinaryVector) vector).get(row));
            case NestedType.ArrayType(DataType element) ->
                elements((ListVector) vector, row, ((ListVector) vector).getDataVector(), element);
            case NestedType.MapType(DataType key, DataType value) -> {
                ListVector map = (ListVector) vector;
                List<FieldVector> entries = map.getDataVector().getChildrenFromFields();
                yield List.of(
                        elements(map, row, entries.getFirst(), key), elements(map, row, entries.getLast(), value));
            }
            case NestedType.StructType struct -> {
                List<FieldVector> fields = vector.getChildrenFromFields();
                yield JavaValues.list(fields.size(), field -> constant(fields.get(field), row, struct.part(field)));
            }
            default -> type.isNumeric() ? vector.getObject(row) : count((BaseFixedWidthVector) vector, row);
        };
    }

    private static List<@Nullable Object> elements(ListVector lists, int row, FieldVector elements, DataType type) {
        int start = lists.getElementStartIndex(row);
        return JavaValues.list(lists.getElementEndIndex(row) - start, index -> constant(elements, start + index, type));
    }

    /// The days, months or microseconds of a date, time or interval.
    private static Object count(BaseFixedWidthVector counts, int row) {
        long offset = (long) row * counts.getTypeWidth();
        if (counts.getTypeWidth() == Integer.BYTES) {
            return counts.getDataBuffer().getInt(offset);
        }
        return counts.getDataBuffer().getLong(offset);
    }
}
