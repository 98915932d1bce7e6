package dev.ingot.planner.unresolved;

import java.util.List;

/// What SQL writes with symbols or keywords rather than as a function call.
public enum Operator {
    ADD("+"),
    SUBTRACT("-"),
    MULTIPLY("*"),
    DIVIDE("/"),
    INTEGRAL_DIVIDE("div"),
    REMAINDER("%"),
    NEGATE("-"),
    UNARY_PLUS("+"),
    BIT_AND("&"),
    BIT_OR("|"),
    BIT_XOR("^"),
    BIT_NOT("~"),
    SHIFT_LEFT("<<"),
    SHIFT_RIGHT(">>"),
    SHIFT_RIGHT_UNSIGNED(">>>"),
    EQUAL("="),
    NOT_EQUAL("<>"),
    LESS("<"),
    LESS_OR_EQUAL("<="),
    GREATER(">"),
    GREATER_OR_EQUAL(">="),
    NULL_SAFE_EQUAL("<=>"),
    /// Two or more terms.
    AND("AND"),
    /// Two or more terms.
    OR("OR"),
    NOT("NOT"),
    IS_NULL("IS NULL"),
    IS_NOT_NULL("IS NOT NULL"),
    /// A value, then its candidates.
    IN("IN"),
    /// A value, a pattern, and perhaps an escape character.
    LIKE("LIKE"),
    /// Conditions and results by turns, then perhaps the result of ELSE.
    CASE("CASE"),
    /// Several values in parentheses.
    ROW(",");

    private final String symbol;

    Operator(String symbol) {
        this.symbol = symbol;
    }

    public String symbol() {
        return symbol;
    }

    /// The operator over operands that are already text, as Spark writes it in the name of a result column.
    public String spell(List<String> operands) {
        String first = operands.getFirst();
        return switch (this) {
            case NEGATE, UNARY_PLUS, NOT -> "(" + symbol + " " + first + ")";
            case BIT_NOT -> symbol + first;
            case NOT_EQUAL -> NOT.spell(List.of(EQUAL.spell(operands)));
            case IS_NULL, IS_NOT_NULL -> "(" + first + " " + symbol + ")";
            case IN -> "(" + first + " IN " + ROW.spell(operands.subList(1, operands.size())) + ")";
            case LIKE ->
                first + " LIKE " + operands.get(1) + (operands.size() > 2 ? " ESCAPE '" + operands.get(2) + "'" : "");
            case CASE -> spellCase(operands);
            case ROW -> "(" + String.join(", ", operands) + ")";
            default -> spellInfix(operands);
        };
    }

    /// Spark reads a long chain as a balanced tree, and its names show that.
    private String spellInfix(List<String> operands) {
        if (operands.size() == 1) {
            return operands.getFirst();
        }
        int half = (operands.size() + 1) / 2;
        return "(" + spellInfix(operands.subList(0, half)) + " " + symbol + " "
                + spellInfix(operands.subList(half, operands.size())) + ")";
    }

    private static String spellCase(List<String> operands) {
        StringBuilder text = new StringBuilder("CASE");
        for (int i = 0; i + 1 < operands.size(); i += 2) {
            text.append(" WHEN ").append(operands.get(i)).append(" THEN ").append(operands.get(i + 1));
        }
        return text + (operands.size() % 2 == 1 ? " ELSE " + operands.getLast() : "") + " END";
    }
}
