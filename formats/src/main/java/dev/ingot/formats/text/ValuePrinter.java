package dev.ingot.formats.text;

import dev.ingot.runtime.function.SessionZone;
import dev.ingot.runtime.function.cast.Digits;
import dev.ingot.runtime.function.cast.IntervalDigits;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Integers;
import java.time.ZoneId;

/// Prints the values of a type that is neither a string nor nested, in ASCII, so that they read back the same.
public final class ValuePrinter {
    private enum Kind {
        INTEGER,
        DECIMAL,
        DOUBLE,
        DATE,
        OTHER
    }

    private final DataType type;
    private final Kind kind;
    private final int scale;
    private final SessionZone zone;
    private final boolean iso;

    /// @param iso whether timestamps are as in ISO 8601, with their offset, and not as `CAST` gives them
    public ValuePrinter(DataType type, ZoneId zone, boolean iso) {
        this.type = type;
        this.zone = new SessionZone(zone);
        this.iso = iso;
        this.scale = type instanceof DecimalType decimal ? decimal.scale() : 0;
        this.kind = switch (type) {
            case DecimalType _ -> Kind.DECIMAL;
            case Primitive.DOUBLE -> Kind.DOUBLE;
            case Primitive.DATE -> Kind.DATE;
            default -> type.isIntegral() ? Kind.INTEGER : Kind.OTHER;
        };
    }

    public static boolean prints(DataType type) {
        return type.carrier() != Carrier.BYTES && !(type instanceof NestedType);
    }

    /// Prints a row that is not NULL into [Digits#ROOM] bytes, and gives the end.
    public long print(ColumnVector vector, int row, long target) {
        long value = Integers.get(vector, row);
        return switch (kind) {
            case INTEGER -> Digits.integer(target, value);
            case DECIMAL ->
                Digits.decimal(
                        target,
                        value,
                        vector.encoding() == Encoding.INT128
                                ? Memory.getLong(vector.values() + 16L * row + Long.BYTES)
                                : value >> 63,
                        scale);
            case DOUBLE -> Digits.floating(target, Double.longBitsToDouble(value));
            case DATE -> Digits.date(target, (int) value);
            case OTHER -> printOther(value, target);
        };
    }

    private long printOther(long value, long target) {
        return switch (type) {
            case Primitive.BOOLEAN -> Digits.ascii(target, Boolean.toString(value != 0));
            case Primitive.FLOAT -> Digits.ascii(target, Float.toString(Float.intBitsToFloat((int) value)));
            case Primitive.TIMESTAMP_NTZ -> Digits.timestamp(target, value, iso ? 'T' : ' ');
            case Primitive.TIMESTAMP -> {
                long local = zone.toLocal(value);
                yield iso
                        ? Digits.offset(Digits.timestamp(target, local, 'T'), local - value)
                        : Digits.timestamp(target, local, ' ');
            }
            case IntervalType interval -> IntervalDigits.print(target, value, interval);
            default -> target;
        };
    }
}
