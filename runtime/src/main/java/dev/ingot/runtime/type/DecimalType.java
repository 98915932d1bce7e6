package dev.ingot.runtime.type;

/// An exact number, held as an integer scaled by ten to the power of `scale`.
public record DecimalType(int precision, int scale) implements DataType {
    public static final int MAX_PRECISION = 38;

    /// The most digits that always fit in a `long`.
    public static final int MAX_NARROW_PRECISION = 18;

    public DecimalType {
        if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
            throw new IllegalArgumentException("DECIMAL(" + precision + "," + scale + ") is not a type");
        }
    }

    @Override
    public String sql() {
        return "DECIMAL(" + precision + "," + scale + ")";
    }

    @Override
    public Carrier carrier() {
        return precision <= MAX_NARROW_PRECISION ? Carrier.LONG : Carrier.WIDE;
    }
}
