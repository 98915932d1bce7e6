package dev.ingot.formats.text;

import dev.ingot.runtime.decimal.PowersOfTen;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;

/// What the numbers of a column have in common, when they are read with one decimal mark.
public final class NumberProfile {
    /// The digits that tell all doubles apart. Programs print no more for one.
    public static final int DOUBLE_DIGITS = 17;

    boolean possible = true;
    boolean grouped;
    boolean hasDigits;
    int wholeDigits;
    int scale;
    private boolean floating;
    private boolean beyondLong;
    private boolean beyondDouble;

    void add(NumberText number) {
        hasDigits |= !number.isSpecial();
        grouped |= number.grouped;
        floating |= number.floating;
        wholeDigits = Math.max(wholeDigits, number.wholeDigits);
        scale = Math.max(scale, number.scale);
        boolean integer = number.scale == 0 && !number.floating;
        beyondDouble |= number.significantDigits > (integer ? PlainValues.EXACT_DIGITS : DOUBLE_DIGITS);
        beyondLong |= integer
                && number.wholeDigits > PowersOfTen.MAX_LONG_EXPONENT
                && number.toBigDecimal().toBigInteger().bitLength() >= Long.SIZE;
    }

    void merge(NumberProfile other) {
        possible &= other.possible;
        grouped |= other.grouped;
        hasDigits |= other.hasDigits;
        floating |= other.floating;
        beyondLong |= other.beyondLong;
        beyondDouble |= other.beyondDouble;
        wholeDigits = Math.max(wholeDigits, other.wholeDigits);
        scale = Math.max(scale, other.scale);
    }

    /// Numbers with more digits than a double holds become decimals, and integers too long for those stay text.
    DataType type() {
        if (floating) {
            return Primitive.DOUBLE;
        }
        // Short numbers may have been passed over without being added.
        boolean fits = Math.max(wholeDigits, PlainValues.EXACT_DIGITS) + scale <= DecimalType.MAX_PRECISION;
        if (scale == 0 && !beyondLong) {
            return Primitive.BIGINT;
        }
        if (beyondDouble && fits) {
            return new DecimalType(DecimalType.MAX_PRECISION, scale);
        }
        return beyondLong ? Primitive.STRING : Primitive.DOUBLE;
    }
}
