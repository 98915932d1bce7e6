package dev.ingot.planner.parser;

import dev.ingot.planner.expr.Literal;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.Span;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;

/// Gives a number the type that its suffix asks for, or else the first of INT, BIGINT and DECIMAL that holds it.
/// One with an exponent is a DOUBLE.
final class NumberLiterals {
    private static final int DIGITS_THAT_FIT_AN_INT = 9;

    private NumberLiterals() {}

    static Literal read(String text, Span span) {
        int end = text.length();
        while (Character.isLetter(text.charAt(end - 1))) {
            end--;
        }
        String number = text.substring(0, end);
        try {
            return switch (text.substring(end).toUpperCase(Locale.ROOT)) {
                case "Y" -> new Literal((int) Byte.parseByte(number), Primitive.TINYINT);
                case "S" -> new Literal((int) Short.parseShort(number), Primitive.SMALLINT);
                case "L" -> new Literal(Long.parseLong(number), Primitive.BIGINT);
                case "F" -> floating(Float.valueOf(number), Primitive.FLOAT);
                case "D" -> floating(Double.valueOf(number), Primitive.DOUBLE);
                case "BD" -> decimal(new BigDecimal(number));
                default -> unsuffixed(number);
            };
        } catch (NumberFormatException | ArithmeticException _) {
            throw new QueryException(SqlState.OUT_OF_RANGE, "the number " + text + " is out of range for its type")
                    .at(span);
        }
    }

    private static Literal unsuffixed(String number) {
        if (number.indexOf('e') >= 0 || number.indexOf('E') >= 0) {
            return floating(Double.valueOf(number), Primitive.DOUBLE);
        }
        if (number.indexOf('.') >= 0) {
            return decimal(new BigDecimal(number));
        }
        if (number.length() <= DIGITS_THAT_FIT_AN_INT) {
            return new Literal(Integer.valueOf(number), Primitive.INT);
        }
        BigInteger integer = new BigInteger(number);
        if (integer.bitLength() < Integer.SIZE) {
            return new Literal(integer.intValue(), Primitive.INT);
        }
        return integer.bitLength() < Long.SIZE
                ? new Literal(integer.longValue(), Primitive.BIGINT)
                : decimal(new BigDecimal(integer));
    }

    private static Literal floating(Number value, DataType type) {
        if (Double.isInfinite(value.doubleValue())) {
            throw new ArithmeticException("too large");
        }
        return new Literal(value, type);
    }

    private static Literal decimal(BigDecimal value) {
        int scale = Math.max(0, value.scale());
        long precision = Math.max(0, (long) value.precision() - value.scale()) + scale;
        if (precision > DecimalType.MAX_PRECISION) {
            throw new ArithmeticException("too many digits");
        }
        return new Literal(value.setScale(scale), new DecimalType((int) precision, scale));
    }
}
