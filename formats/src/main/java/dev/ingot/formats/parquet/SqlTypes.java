package dev.ingot.formats.parquet;

import dev.ingot.formats.parquet.Annotation.Decimal;
import dev.ingot.formats.parquet.Annotation.Integral;
import dev.ingot.formats.parquet.Annotation.Simple;
import dev.ingot.formats.parquet.Annotation.Timestamp;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import org.jspecify.annotations.Nullable;

/// The SQL type that Spark gives each leaf of a schema, and for a few that Spark refuses, the nearest.
final class SqlTypes {
    private static final DecimalType UNSIGNED_BIGINT = new DecimalType(20, 0);

    private SqlTypes() {}

    /// Null if there is none.
    static @Nullable DataType of(PhysicalType physical, int length, Annotation annotation) {
        boolean integer = physical == PhysicalType.INT32 || physical == PhysicalType.INT64;
        boolean binary = physical == PhysicalType.BYTE_ARRAY || physical == PhysicalType.FIXED_LEN_BYTE_ARRAY;
        boolean fixed = physical == PhysicalType.FIXED_LEN_BYTE_ARRAY;
        return switch (annotation) {
            case Simple.NONE, Simple.UNKNOWN -> unannotated(physical);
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
            case Simple.FLOAT16 -> fixed && length == Short.BYTES ? Primitive.FLOAT : null;
            case Simple.UUID -> fixed && length == 2 * Long.BYTES ? Primitive.STRING : null;
            default -> null;
        };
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
}
