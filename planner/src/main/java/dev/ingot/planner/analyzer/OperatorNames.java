package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.Operator;
import dev.ingot.planner.unresolved.UnresolvedOperator;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.Primitive;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/// Spells an operator in a column's name, as Spark does.
///
/// @param speller spells its operands
record OperatorNames(ResolutionLog log, Function<Expr, String> speller) {
    private static final Set<Operator> ORDERINGS =
            Set.of(Operator.LESS, Operator.LESS_OR_EQUAL, Operator.GREATER, Operator.GREATER_OR_EQUAL);

    /// Spark names arithmetic on dates, timestamps and intervals after what it rewrites that into.
    String name(UnresolvedOperator node) {
        List<String> parts = Lists.map(node.children(), speller);
        Operator operator = node.operator();
        if (operator == Operator.ROW) {
            return "named_struct("
                    + String.join(
                            ", ",
                            Lists.zip(
                                    NestedConstructors.fieldNames(node.children()),
                                    parts,
                                    (name, part) -> name + ", " + part))
                    + ")";
        }
        if (operator == Operator.MULTIPLY
                && log.resultOf(node.children().getLast()).type() instanceof IntervalType) {
            return operator.spell(parts.reversed());
        }
        if (ORDERINGS.contains(operator)) {
            return ordering(node, parts);
        }
        if ((operator != Operator.ADD && operator != Operator.SUBTRACT)
                || !isMoment(log.resultOf(node).type())) {
            return operator.spell(parts);
        }
        int moment = isMoment(log.resultOf(node.children().getLast()).type()) ? 1 : 0;
        DataType amountType = log.resultOf(node.children().get(1 - moment)).type();
        String start = parts.get(moment);
        String amount = parts.get(1 - moment);
        boolean adds = operator == Operator.ADD;
        if (amountType.isIntegral()) {
            return (adds ? "date_add(" : "date_sub(") + start + ", " + amount + ")";
        }
        if (log.resultOf(node).type() == Primitive.DATE
                && amountType instanceof IntervalType days
                && !days.isYearMonth()) {
            String count = "extractansiintervaldays(" + amount + ")";
            return "date_add(" + start + ", " + (adds ? count : Operator.NEGATE.spell(List.of(count))) + ")";
        }
        return start + " " + operator.symbol() + " " + amount;
    }

    /// Spark compares an integer with a decimal literal by rounding that, so `a > 1.5` is named `(a > 1)`.
    private String ordering(UnresolvedOperator node, List<String> parts) {
        Operator operator = node.operator();
        int side = log.resultOf(node.children().getFirst()).type().isIntegral() ? 1 : 0;
        if (!log.resultOf(node.children().get(1 - side)).type().isIntegral()
                || !(node.children().get(side) instanceof Literal(BigDecimal bound, var _))) {
            return operator.spell(parts);
        }
        boolean isLowerBound = (operator == Operator.GREATER || operator == Operator.GREATER_OR_EQUAL) == (side == 1);
        if (bound.compareTo(BigDecimal.valueOf(Long.MIN_VALUE)) < 0
                || bound.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0) {
            return Boolean.toString(isLowerBound == (bound.signum() < 0));
        }
        boolean isStrict = operator == Operator.LESS || operator == Operator.GREATER;
        List<String> rounded = new ArrayList<>(parts);
        rounded.set(
                side,
                bound.setScale(0, isLowerBound == isStrict ? RoundingMode.FLOOR : RoundingMode.CEILING)
                        .toString());
        return operator.spell(rounded);
    }

    private static boolean isMoment(DataType type) {
        return type.isDateTime() || type == Primitive.STRING;
    }
}
