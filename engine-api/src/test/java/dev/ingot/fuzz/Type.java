package dev.ingot.fuzz;

import java.util.List;
import java.util.Optional;

/// A SQL type.
///
/// @param digits how many stand before the point. An integer has those of the decimal that Spark makes of it
record Type(Family family, int digits, int scale) {
    /// Types whose values can be compared with each other, as can integers with decimals.
    enum Family {
        BOOLEAN,
        INTEGER,
        DECIMAL,
        FLOATING,
        STRING,
        DATE,
        TIMESTAMP,
        ARRAY,
        STRUCT
    }

    static final int MOST_DIGITS = 38;

    static final Type BOOLEAN = new Type(Family.BOOLEAN, 0, 0);
    static final Type TINYINT = new Type(Family.INTEGER, 3, 0);
    static final Type SMALLINT = new Type(Family.INTEGER, 5, 0);
    static final Type INT = new Type(Family.INTEGER, 10, 0);
    static final Type BIGINT = new Type(Family.INTEGER, 20, 0);
    static final Type FLOAT = new Type(Family.FLOATING, 7, 0);
    static final Type DOUBLE = new Type(Family.FLOATING, 15, 0);
    static final Type STRING = new Type(Family.STRING, 0, 0);
    static final Type DATE = new Type(Family.DATE, 0, 0);
    static final Type TIMESTAMP = new Type(Family.TIMESTAMP, 0, 0);
    static final Type ARRAY = new Type(Family.ARRAY, 0, 0);
    static final Type STRUCT = new Type(Family.STRUCT, 0, 0);

    private static final List<Type> COMMONNESS = List.of(
            TINYINT,
            SMALLINT,
            INT,
            INT,
            INT,
            INT,
            BIGINT,
            BIGINT,
            BIGINT,
            BIGINT,
            decimal(4, 1),
            decimal(9, 2),
            decimal(18, 2),
            decimal(19, 0),
            decimal(24, 4),
            decimal(38, 2),
            FLOAT,
            DOUBLE,
            DOUBLE,
            STRING,
            STRING,
            STRING,
            STRING,
            STRING,
            BOOLEAN,
            BOOLEAN,
            DATE,
            DATE,
            TIMESTAMP,
            ARRAY,
            STRUCT);

    static Type random(Dice dice) {
        return dice.among(COMMONNESS);
    }

    static Type random(Dice dice, Family family) {
        return dice.among(COMMONNESS.stream().filter(type -> type.is(family)).toList());
    }

    static Type decimal(int precision, int scale) {
        return new Type(Family.DECIMAL, precision - scale, scale);
    }

    /// Spark's type for a result that needs so many digits: past 38 the fraction is shortened, but not below six.
    static Type decimalResult(int digits, int scale) {
        return digits + scale <= MOST_DIGITS
                ? decimal(digits + scale, scale)
                : decimal(MOST_DIGITS, Math.max(MOST_DIGITS - digits, Math.min(scale, 6)));
    }

    int precision() {
        return digits + scale;
    }

    boolean is(Family other) {
        return family == other;
    }

    boolean isExact() {
        return is(Family.INTEGER) || is(Family.DECIMAL);
    }

    boolean isNested() {
        return is(Family.ARRAY) || is(Family.STRUCT);
    }

    /// Of an integer.
    int bits() {
        return switch (digits) {
            case 3 -> Byte.SIZE;
            case 5 -> Short.SIZE;
            case 10 -> Integer.SIZE;
            default -> Long.SIZE;
        };
    }

    /// Of an exact number: no value is further from zero.
    double magnitude() {
        return is(Family.INTEGER) ? Math.pow(2, bits() - 1) : Math.pow(10, digits);
    }

    /// Whether every number up to a magnitude fits, with a margin for rounding.
    boolean holds(double magnitude) {
        return (magnitude + 1) * (1 + 1e-12) <= magnitude();
    }

    /// The type to which Spark brings both, if that loses nothing.
    Optional<Type> common(Type other) {
        if (isExact() && other.isExact() && (is(Family.DECIMAL) || other.is(Family.DECIMAL))) {
            return Optional.of(new Type(Family.DECIMAL, Math.max(digits, other.digits), Math.max(scale, other.scale)))
                    .filter(type -> type.precision() <= MOST_DIGITS);
        }
        return is(other.family) ? Optional.of(digits >= other.digits ? this : other) : Optional.empty();
    }

    String name(Dialect dialect) {
        boolean spark = dialect == Dialect.SPARK;
        return switch (family) {
            case BOOLEAN, STRING, DATE -> family.name();
            case INTEGER ->
                equals(TINYINT) ? "TINYINT" : equals(SMALLINT) ? "SMALLINT" : equals(INT) ? "INT" : "BIGINT";
            case DECIMAL -> "DECIMAL(" + precision() + "," + scale + ")";
            case FLOATING -> equals(FLOAT) ? "FLOAT" : "DOUBLE";
            case TIMESTAMP -> spark ? "TIMESTAMP_NTZ" : "TIMESTAMP";
            case ARRAY -> spark ? "ARRAY<INT>" : "INT[]";
            case STRUCT -> spark ? "STRUCT<n: INT, s: STRING>" : "STRUCT(n INT, s STRING)";
        };
    }
}
