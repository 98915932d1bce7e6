package dev.ingot.runtime.function;

import dev.ingot.runtime.type.Primitive;
import java.util.Optional;

/// The functions of strings that planning and code generation reason about. For LIKE's pattern, see [LikePattern#of].
public enum KnownFunction {
    LIKE("like"),
    ILIKE("ilike"),
    RLIKE("rlike"),
    LENGTH("length"),
    STARTS_WITH("startswith"),
    ENDS_WITH("endswith"),
    CONTAINS("contains"),
    UPPER("upper"),
    LOWER("lower");

    private final String sqlName;

    KnownFunction(String sqlName) {
        this.sqlName = sqlName;
    }

    public static Optional<KnownFunction> of(ScalarFunction function) {
        for (KnownFunction known : values()) {
            if (known.matches(function)) {
                return Optional.of(known);
            }
        }
        return Optional.empty();
    }

    /// Whether a call is of this function, under any of its aliases.
    public boolean matches(ScalarFunction function) {
        return function.name().equals(sqlName) && function.operandTypes().getFirst() == Primitive.STRING;
    }
}
