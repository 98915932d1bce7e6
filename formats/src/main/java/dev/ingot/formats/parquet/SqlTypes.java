package dev.ingot.formats.parquet;

import dev.ingot.formats.parquet.Annotation.Decimal;
import dev.ingot.formats.parquet.Annotation.Integral;
import dev.ingot.formats.parquet.Annotation.Simple;
import dev.ingot.formats.parquet.Annotation.Timestamp;
import dev.ingot.formats.parquet.SchemaNode.Repetition;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// The SQL type that Spark gives each node of a schema.
final class SqlTypes {
    private static final DecimalType UNSIGNED_BIGINT = new DecimalType(20, 0);

    private SqlTypes() {}

    /// A leaf that has no SQL type shows as BINARY, so that the other columns of its file can be read.
    static DataType of(SchemaNode node) {
        DataType single = ofOne(node);
        return node.repetition() == Repetition.REPEATED ? new NestedType.ArrayType(single) : single;
    }

    static Optional<DataType> ofLeaf(PhysicalType physical, Annotation annotation) {
        boolean integer = physical == PhysicalType.INT32 || physical == PhysicalType.INT64;
        boolean binary = physical == PhysicalType.BYTE_ARRAY || physical == PhysicalType.FIXED_LEN_BYTE_ARRAY;
        return Optional.ofNullable(
                switch (annotation) {
                    case Simple.NONE -> unannotated(physical);
                    case Simple.TEXT -> binary ? Primitive.STRING : null;
                    case Simple.DATE -> physical == PhysicalType.INT32 ? Primitive.DATE : null;
                    case Decimal(int precision, int scale)
                    when (integer || binary)
                            && 0 <= scale
                            && Math.max(1, scale) <= precision
                            && precision <= DecimalType.MAX_PRECISION -> new DecimalType(precision, scale);
                    case Integral(int bits, boolean signed)
                    when integer && (bits == Long.SIZE) == (physical == PhysicalType.INT64) ->
                        ofIntegral(signed ? bits : 2 * bits);
                    case Timestamp(boolean instant, var _)
                    when physical == PhysicalType.INT64 -> instant ? Primitive.TIMESTAMP : Primitive.TIMESTAMP_NTZ;
                    default -> null;
                });
    }

    private static DataType unannotated(PhysicalType physical) {
        return switch (physical) {
            case BOOLEAN -> Primitive.BOOLEAN;
            case INT32 -> Primitive.INT;
            case INT64 -> Primitive.BIGINT;
            case INT96 -> Primitive.TIMESTAMP;
            case FLOAT -> Primitive.FLOAT;
            case DOUBLE -> Primitive.DOUBLE;
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> Primitive.BINARY;
        };
    }

    private static @Nullable DataType ofIntegral(int signedBits) {
        return switch (signedBits) {
            case Byte.SIZE -> Primitive.TINYINT;
            case Short.SIZE -> Primitive.SMALLINT;
            case Integer.SIZE -> Primitive.INT;
            case Long.SIZE -> Primitive.BIGINT;
            case 2 * Long.SIZE -> UNSIGNED_BIGINT;
            default -> null;
        };
    }

    private static DataType ofOne(SchemaNode node) {
        PhysicalType physical = node.physical();
        if (physical != null) {
            return ofLeaf(physical, node.annotation()).orElse(Primitive.BINARY);
        }
        if (node.children().size() == 1 && node.children().getFirst().repetition() == Repetition.REPEATED) {
            SchemaNode entry = node.children().getFirst();
            List<SchemaNode> parts = entry.children();
            if (node.annotation() == Simple.MAP && parts.size() == 2) {
                return new NestedType.MapType(of(parts.getFirst()), of(parts.getLast()));
            }
            if (node.annotation() == Simple.LIST) {
                // In the older layout of two levels, the repeated node is itself the element.
                boolean twoLevels = parts.size() != 1
                        || entry.name().equals("array")
                        || entry.name().equals(node.name() + "_tuple");
                return new NestedType.ArrayType(twoLevels ? ofOne(entry) : of(parts.getFirst()));
            }
        }
        return new NestedType.StructType(node.children().stream()
                .map(child -> new Column(child.name(), of(child)))
                .toList());
    }
}
