package dev.ingot.formats.parquet;

import dev.ingot.runtime.filter.Zone;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.Range;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// What a writer claims of the values in a chunk. A count that it left out is negative.
///
/// @param legacy the bounds come from the deprecated fields, which order every type as signed
@SuppressWarnings("ArrayRecordComponent") // Never compared, and read once for each query.
record ChunkStatistics(
        long nulls, long distinct, long nans, byte @Nullable [] min, byte @Nullable [] max, boolean legacy) {
    static final ChunkStatistics NONE = new ChunkStatistics(-1, -1, -1, null, null, false);

    static ChunkStatistics read(ThriftReader in) {
        long nulls = -1;
        long distinct = -1;
        long nans = -1;
        byte[] legacyMin = null;
        byte[] legacyMax = null;
        byte[] min = null;
        byte[] max = null;
        for (int field = in.struct(); field != 0; field = in.next(field)) {
            switch (field) {
                case 1 -> legacyMax = in.binary();
                case 2 -> legacyMin = in.binary();
                case 3 -> nulls = in.int64();
                case 4 -> distinct = in.int64();
                case 5 -> max = in.binary();
                case 6 -> min = in.binary();
                case 9 -> nans = in.int64();
                default -> in.skip();
            }
        }
        return min != null && max != null
                ? new ChunkStatistics(nulls, distinct, nans, min, max, false)
                : new ChunkStatistics(nulls, distinct, nans, legacyMin, legacyMax, true);
    }

    Zone zone(FileColumn.Leaf column, long rows) {
        if (!column.optional()) {
            return new Zone(false, false, bounds(column));
        }
        return nulls == rows ? Zone.ALL_NULL : new Zone(nulls != 0, false, bounds(column));
    }

    private Zone.@Nullable Bounds bounds(FileColumn.Leaf column) {
        boolean signed = column.physical() != PhysicalType.BYTE_ARRAY
                && (column.conversion() == Conversion.NONE
                        || column.conversion() == Conversion.MILLISECONDS
                        || column.conversion() == Conversion.NANOSECONDS);
        if (min == null
                || max == null
                || column.conversion() == Conversion.UUID
                || !(legacy ? signed : column.ordered() || signed)) {
            return null;
        }
        if (column.type().carrier() == Carrier.BYTES) {
            return Arrays.compareUnsigned(min, max) <= 0 ? new Zone.StringBounds(new Bytes(min), new Bytes(max)) : null;
        }
        int length = column.physical() == PhysicalType.BOOLEAN ? 1 : column.length();
        if (length > 0 ? min.length != length || max.length != length : min.length == 0 || max.length == 0) {
            return null;
        }
        if (column.type().isFloating()) {
            // Writers leave NaN out of the bounds, and it is the greatest value in SQL.
            return LittleEndian.toDouble(min) <= LittleEndian.toDouble(max)
                    ? new Zone.FloatingBounds(
                            LittleEndian.toDouble(min), nans == 0 ? LittleEndian.toDouble(max) : Double.NaN)
                    : null;
        }
        return column.type().carrier().isInteger() && column.physical() != PhysicalType.INT96
                ? integerBounds(column, min, max)
                : null;
    }

    private static Zone.@Nullable Bounds integerBounds(FileColumn.Leaf column, byte[] min, byte[] max) {
        try {
            long least = integer(column, min);
            long greatest = integer(column, max);
            Range valid = Objects.requireNonNullElse(column.valid(), Range.ALL);
            return valid.min() <= least && least <= greatest && greatest <= valid.max()
                    ? new Zone.IntegerBounds(new Range(least, greatest))
                    : null;
        } catch (ArithmeticException tooLarge) {
            return null;
        }
    }

    private static long integer(FileColumn.Leaf column, byte[] bytes) {
        return switch (column.conversion()) {
            case BIG_ENDIAN -> new BigInteger(bytes).longValueExact();
            case UNSIGNED_INT -> LittleEndian.toLong(bytes) & 0xFFFF_FFFFL;
            case MILLISECONDS -> Math.multiplyExact(LittleEndian.toLong(bytes), 1000);
            case NANOSECONDS -> Math.floorDiv(LittleEndian.toLong(bytes), 1000);
            default -> LittleEndian.toLong(bytes);
        };
    }
}
