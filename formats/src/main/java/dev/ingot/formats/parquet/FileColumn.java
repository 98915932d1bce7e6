package dev.ingot.formats.parquet;

import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.type.Range;
import org.jspecify.annotations.Nullable;

/// A top-level column of one file.
sealed interface FileColumn {
    Column column();

    /// One that cannot be read, which fails only the queries that ask for it.
    record Refused(Column column, String feature) implements FileColumn {}

    /// One with a value or a NULL in each row.
    ///
    /// @param leaf its place among a row group's chunks
    /// @param length the bytes of one value, if they all have as many
    /// @param valid the integers that it may hold, if the stored type has room for others
    /// @param ordered whether its statistics follow the order of its type
    record Flat(
            Column column,
            int leaf,
            boolean optional,
            PhysicalType physical,
            int length,
            Conversion conversion,
            @Nullable Range valid,
            boolean ordered)
            implements FileColumn {
        DataType type() {
            return column.type();
        }
    }

    static FileColumn of(SchemaNode node, int leaf, boolean ordered, Calendars calendars) {
        Column column = new Column(node.name(), SqlTypes.of(node));
        PhysicalType physical = node.physical();
        if (physical == null || column.type() instanceof NestedType) {
            return new Refused(column, "a nested column");
        }
        if (SqlTypes.ofLeaf(physical, node.annotation()).isEmpty()) {
            Object meaning = node.annotation() instanceof Annotation.Foreign(String name) ? name : node.annotation();
            return new Refused(column, "the type " + meaning + " on " + physical);
        }
        int length = switch (physical) {
            case BOOLEAN, BYTE_ARRAY -> 0;
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            case INT96 -> Long.BYTES + Integer.BYTES;
            case FIXED_LEN_BYTE_ARRAY -> node.length();
        };
        return new Flat(
                column,
                leaf,
                node.repetition() == SchemaNode.Repetition.OPTIONAL,
                physical,
                length,
                Conversion.of(physical, node.annotation()),
                valid(column.type(), physical, calendars),
                ordered);
    }

    private static @Nullable Range valid(DataType type, PhysicalType physical, Calendars calendars) {
        return switch (type) {
            case Primitive.TINYINT -> new Range(Byte.MIN_VALUE, Byte.MAX_VALUE);
            case Primitive.SMALLINT -> new Range(Short.MIN_VALUE, Short.MAX_VALUE);
            case Primitive.DATE, Primitive.TIMESTAMP -> calendars.unambiguous(physical);
            case DecimalType(int precision, var _)
            when type.carrier() == Carrier.LONG -> {
                long largest = Math.powExact(10L, precision) - 1;
                yield new Range(-largest, largest);
            }
            default -> null;
        };
    }
}
