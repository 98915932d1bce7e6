package dev.ingot.formats.parquet;

import dev.ingot.formats.file.FileErrors;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.function.time.Micros;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Views;
import java.util.HexFormat;

/// What turns stored values into those of their SQL type.
enum Conversion {
    NONE,
    UNSIGNED_INT,
    UNSIGNED_LONG,
    MILLISECONDS,
    NANOSECONDS,
    FLOAT16,
    /// Sixteen bytes, which become the usual 36 characters.
    UUID,
    /// Nanoseconds of the day in eight bytes, then the Julian day in four.
    INT96,
    /// A decimal in two's complement, most significant byte first.
    BIG_ENDIAN,
    /// Strings that all have one length.
    FIXED_BYTES;

    private static final int UUID_CHARACTERS = 36;
    private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

    static Conversion of(PhysicalType physical, Annotation annotation) {
        return switch (annotation) {
            case Annotation.Integral(int bits, boolean signed)
            when !signed && bits >= Integer.SIZE -> bits == Integer.SIZE ? UNSIGNED_INT : UNSIGNED_LONG;
            case Annotation.Timestamp(var _, int unit) -> unit == 1 ? MILLISECONDS : unit == 2 ? NONE : NANOSECONDS;
            case Annotation.Simple.FLOAT16 -> FLOAT16;
            case Annotation.Simple.UUID -> UUID;
            case Annotation.Decimal _ ->
                physical == PhysicalType.INT32 || physical == PhysicalType.INT64 ? NONE : BIG_ENDIAN;
            default ->
                physical == PhysicalType.INT96
                        ? INT96
                        : physical == PhysicalType.FIXED_LEN_BYTE_ARRAY ? FIXED_BYTES : NONE;
        };
    }

    /// @param stored as [StoredValues] gives them
    ColumnVector apply(FileColumn.Leaf column, long stored, int count, Buffer output) {
        Encoding encoding = this == NONE ? storedEncoding(column.physical()) : Encoding.plain(column.type());
        long values = this == NONE
                ? stored
                : output.reserve((long) count * (encoding.width() + (this == UUID ? UUID_CHARACTERS : 0)));
        switch (this) {
            case NONE -> {}
            case BIG_ENDIAN -> BigEndianDecimals.convert(column, stored, count, values);
            case FIXED_BYTES -> {
                for (long i = 0; i < count; i++) {
                    Views.put(values + i * Views.BYTES, stored + i * column.length(), column.length());
                }
            }
            case UNSIGNED_LONG -> {
                for (long i = 0; i < count; i++) {
                    Memory.putLong(values + 2 * i * Long.BYTES, Memory.getLong(stored + i * Long.BYTES));
                    Memory.putLong(values + (2 * i + 1) * Long.BYTES, 0);
                }
            }
            case FLOAT16 -> {
                for (long i = 0; i < count; i++) {
                    Memory.putFloat(
                            values + i * Float.BYTES, Float.float16ToFloat(Memory.getShort(stored + i * Short.BYTES)));
                }
            }
            case UUID -> spellUuids(stored, count, values);
            case UNSIGNED_INT, MILLISECONDS, NANOSECONDS, INT96 -> {
                for (long i = 0; i < count; i++) {
                    Memory.putLong(values + i * Long.BYTES, toLong(stored + i * column.length()));
                }
            }
        }
        return new ColumnVector(encoding, values, 0);
    }

    static QueryException tooLarge(DataType type) {
        return FileErrors.damaged("a value does not fit its type, " + type.sql());
    }

    private static Encoding storedEncoding(PhysicalType physical) {
        return switch (physical) {
            case BOOLEAN -> Encoding.INT8;
            case INT32 -> Encoding.INT32;
            case INT64 -> Encoding.INT64;
            case FLOAT -> Encoding.FLOAT32;
            case DOUBLE -> Encoding.FLOAT64;
            default -> Encoding.VIEWS;
        };
    }

    /// The characters go behind the views.
    private static void spellUuids(long stored, int count, long views) {
        long text = views + (long) count * Views.BYTES;
        for (long i = 0; i < count; i++) {
            Views.put(views + i * Views.BYTES, text, UUID_CHARACTERS);
            for (int place = 0; place < 2 * Long.BYTES; place++) {
                if (place == 4 || place == 6 || place == 8 || place == 10) {
                    Memory.putByte(text++, (byte) '-');
                }
                int value = Memory.getByte(stored + 2 * i * Long.BYTES + place);
                Memory.putByte(text++, (byte) HexFormat.of().toHighHexDigit(value));
                Memory.putByte(text++, (byte) HexFormat.of().toLowHexDigit(value));
            }
        }
    }

    private long toLong(long stored) {
        if (this == UNSIGNED_INT) {
            return Integer.toUnsignedLong(Memory.getInt(stored));
        }
        long value = Memory.getLong(stored);
        if (this == NANOSECONDS) {
            return Math.floorDiv(value, 1000);
        }
        if (this == INT96) {
            // Spark's writer wraps around for the farthest years, and wrapping again gives them back.
            return (Memory.getInt(stored + Long.BYTES) - JULIAN_DAY_OF_EPOCH) * Micros.PER_DAY + value / 1000;
        }
        if (value > Long.MAX_VALUE / 1000 || value < Long.MIN_VALUE / 1000) {
            throw tooLarge(Primitive.TIMESTAMP);
        }
        return value * 1000;
    }
}
