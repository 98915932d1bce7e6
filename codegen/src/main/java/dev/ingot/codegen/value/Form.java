package dev.ingot.codegen.value;

import dev.ingot.runtime.type.Carrier;
import org.jspecify.annotations.Nullable;

/// The Java variables that hold a value in generated code. A type may have several forms.
public enum Form {
    BOOLEAN(boolean.class, null),
    /// Any integer, date, time or decimal that is known to fit in a `long`.
    INTEGER(long.class, null),
    /// The low and high halves of a decimal.
    WIDE(long.class, long.class),
    FLOAT(float.class, null),
    DOUBLE(double.class, null),
    /// Address and length.
    BYTES(long.class, int.class),
    /// A string, as its index in a sorted dictionary.
    CODE(long.class, null);

    private final Class<?> first;
    private final @Nullable Class<?> second;

    Form(Class<?> first, @Nullable Class<?> second) {
        this.first = first;
        this.second = second;
    }

    /// The form that holds any value of a carrier.
    public static Form of(Carrier carrier) {
        return switch (carrier) {
            case BOOLEAN -> BOOLEAN;
            case INT, LONG -> INTEGER;
            case WIDE -> WIDE;
            case FLOAT -> FLOAT;
            case DOUBLE -> DOUBLE;
            case BYTES -> BYTES;
        };
    }

    /// Whether values are integers within a range, in the values' own order.
    public boolean isRanged() {
        return this == BOOLEAN || this == INTEGER || this == CODE;
    }

    public boolean hasTwoParts() {
        return second != null;
    }

    Class<?> first() {
        return first;
    }

    Class<?> second() {
        return second == null ? int.class : second;
    }
}
