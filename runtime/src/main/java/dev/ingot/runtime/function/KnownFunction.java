package dev.ingot.runtime.function;

import dev.ingot.runtime.type.Primitive;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.Optional;

/// The functions that planner rules reason about. For LIKE's pattern, see [LikePattern#of].
public enum KnownFunction {
    LIKE("like", Primitive.STRING, Primitive.STRING),
    STARTS_WITH("startswith", Primitive.STRING, Primitive.STRING),
    ENDS_WITH("endswith", Primitive.STRING, Primitive.STRING),
    CONTAINS("contains", Primitive.STRING, Primitive.STRING),
    UPPER("upper", Primitive.STRING),
    LOWER("lower", Primitive.STRING);

    private final String sqlName;
    private final Primitive first;
    private final int arity;

    KnownFunction(String sqlName, Primitive... operands) {
        this.sqlName = sqlName;
        this.first = operands[0];
        this.arity = operands.length;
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
        return function.name().equals(sqlName) && function.operandTypes().getFirst() == first;
    }

    /// The function, for a rule that introduces a call of it.
    public ScalarFunction bind() {
        return FunctionRegistry.bind(sqlName, Collections.nCopies(arity, CallOperand.variable(first)), ZoneOffset.UTC);
    }
}
