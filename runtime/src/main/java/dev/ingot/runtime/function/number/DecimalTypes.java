package dev.ingot.runtime.function.number;

import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import java.math.BigDecimal;
import java.math.RoundingMode;

/// Spark's rules for the types of decimal results, and for making a number fit one.
public final class DecimalTypes {
    private static final int MINIMUM_ADJUSTED_SCALE = 6;

    private DecimalTypes() {}

    /// The decimal that Spark casts a numeric type to.
    public static DecimalType of(DataType type) {
        return switch (type) {
            case DecimalType decimal -> decimal;
            case Primitive.TINYINT -> new DecimalType(3, 0);
            case Primitive.SMALLINT -> new DecimalType(5, 0);
            case Primitive.INT -> new DecimalType(10, 0);
            case Primitive.FLOAT -> new DecimalType(14, 7);
            case Primitive.DOUBLE -> new DecimalType(30, 15);
            default -> new DecimalType(20, 0);
        };
    }

    public static int integerDigits(DecimalType type) {
        return type.precision() - type.scale();
    }

    /// A number of any size at a type's scale, with halves rounded away from zero.
    public static BigDecimal rounded(BigDecimal value, DecimalType type) {
        // Sizes are judged first, since rescaling 1E+1000000000 or its inverse would take all memory.
        long wholeDigits = (long) value.precision() - value.scale();
        if (value.signum() == 0 || wholeDigits < -type.scale()) {
            return BigDecimal.valueOf(0, type.scale());
        }
        BigDecimal scaled = wholeDigits > type.precision() ? null : value.setScale(type.scale(), RoundingMode.HALF_UP);
        if (scaled == null || scaled.precision() > type.precision()) {
            throw Errors.outOfRange(value, type);
        }
        return scaled;
    }

    static DecimalType sum(DecimalType left, DecimalType right) {
        return adjusted(Math.max(integerDigits(left), integerDigits(right)) + 1, Math.max(left.scale(), right.scale()));
    }

    static DecimalType product(DecimalType left, DecimalType right) {
        return adjusted(integerDigits(left) + integerDigits(right) + 1, left.scale() + right.scale());
    }

    static DecimalType quotient(DecimalType left, DecimalType right) {
        return adjusted(
                integerDigits(left) + right.scale(),
                Math.max(MINIMUM_ADJUSTED_SCALE, left.scale() + right.precision() + 1));
    }

    static DecimalType remainder(DecimalType left, DecimalType right) {
        return adjusted(Math.min(integerDigits(left), integerDigits(right)), Math.max(left.scale(), right.scale()));
    }

    /// Beyond 38 digits the fraction gives way, down to six digits of it.
    private static DecimalType adjusted(int integerDigits, int scale) {
        if (integerDigits + scale <= DecimalType.MAX_PRECISION) {
            return new DecimalType(integerDigits + scale, scale);
        }
        int kept = Math.max(DecimalType.MAX_PRECISION - integerDigits, Math.min(scale, MINIMUM_ADJUSTED_SCALE));
        return new DecimalType(DecimalType.MAX_PRECISION, kept);
    }
}
