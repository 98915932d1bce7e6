package dev.ingot.codegen.code;

import dev.ingot.runtime.type.CompareOp;

/// Java's binary operators.
public enum Operator {
    MULTIPLY("*", 12),
    DIVIDE("/", 12),
    REMAINDER("%", 12),
    ADD("+", 11),
    SUBTRACT("-", 11),
    SHIFT_LEFT("<<", 10),
    SHIFT_RIGHT(">>", 10),
    SHIFT_RIGHT_UNSIGNED(">>>", 10),
    LESS("<", 9),
    LESS_OR_EQUAL("<=", 9),
    GREATER(">", 9),
    GREATER_OR_EQUAL(">=", 9),
    EQUAL("==", 9),
    NOT_EQUAL("!=", 9),
    AND("&", 7),
    XOR("^", 6),
    OR("|", 5),
    AND_THEN("&&", 4);

    private final String symbol;
    private final int precedence;

    Operator(String symbol, int precedence) {
        this.symbol = symbol;
        this.precedence = precedence;
    }

    public Code apply(Code left, Code right) {
        boolean widens = left.type() == int.class && right.type() == long.class;
        if (!widens) {
            right.requireAssignableTo(left.type());
        }
        return new Code.Binary(isComparison() ? boolean.class : widens ? long.class : left.type(), this, left, right);
    }

    static Operator of(CompareOp op) {
        return switch (op) {
            case EQUAL -> EQUAL;
            case NOT_EQUAL -> NOT_EQUAL;
            case LESS -> LESS;
            case LESS_OR_EQUAL -> LESS_OR_EQUAL;
            case GREATER -> GREATER;
            case GREATER_OR_EQUAL -> GREATER_OR_EQUAL;
        };
    }

    boolean isComparison() {
        return precedence == EQUAL.precedence;
    }

    String symbol() {
        return symbol;
    }

    int precedence() {
        return precedence;
    }
}
