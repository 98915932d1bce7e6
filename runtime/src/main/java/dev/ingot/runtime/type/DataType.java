package dev.ingot.runtime.type;

import java.util.Locale;

/// A Spark SQL type.
///
/// Constants of a type are held as Java objects: `Boolean`; `Integer` for TINYINT to INT, DATE (days since 1970) and
/// year-month intervals (months); `Long` for BIGINT, timestamps and day-time intervals (microseconds); `Float`;
/// `Double`; `BigDecimal` at the type's scale; `String`; and [Bytes]. An array or a struct is a `List` of its parts,
/// and a map is a `List` of two: its keys and its values.
public sealed interface DataType permits Primitive, DecimalType, IntervalType, NestedType {
    /// The type as SQL spells it, such as `DECIMAL(12,2)`.
    String sql();

    Carrier carrier();

    /// The type as `typeof` gives it, such as `map<string,int>`.
    default String compactName() {
        return sql().toLowerCase(Locale.ROOT);
    }

    default boolean isIntegral() {
        return this == Primitive.TINYINT
                || this == Primitive.SMALLINT
                || this == Primitive.INT
                || this == Primitive.BIGINT;
    }

    default boolean isFloating() {
        return this == Primitive.FLOAT || this == Primitive.DOUBLE;
    }

    default boolean isNumeric() {
        return isIntegral() || isFloating() || this instanceof DecimalType;
    }

    /// Whether it is a date or a timestamp of either kind.
    default boolean isDateTime() {
        return this == Primitive.DATE || this == Primitive.TIMESTAMP || this == Primitive.TIMESTAMP_NTZ;
    }
}
