package dev.ingot.planner.print;

import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.AnalysisExpr;
import dev.ingot.planner.expr.And;
import dev.ingot.planner.expr.Arithmetic;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Case;
import dev.ingot.planner.expr.Cast;
import dev.ingot.planner.expr.Coalesce;
import dev.ingot.planner.expr.Comparison;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.HigherOrder;
import dev.ingot.planner.expr.InList;
import dev.ingot.planner.expr.IsNull;
import dev.ingot.planner.expr.LambdaVariable;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Not;
import dev.ingot.planner.expr.NullSafeEqual;
import dev.ingot.planner.expr.Or;
import dev.ingot.planner.expr.SortOrder;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.function.ArithmeticOp;
import dev.ingot.runtime.function.ScalarFunction;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/// Writes expressions as SQL. Use one printer for a whole plan: it tells attributes of one name apart by numbering
/// them in the order in which it meets them, as `id`, `id#2` and `id#3`.
public final class ExprPrinter {
    private final Map<Attribute, String> labels = new HashMap<>();
    private final Map<String, Integer> usesOfName = new HashMap<>();

    /// How tightly an expression holds its operands, loosest first.
    private enum Binding {
        OR,
        AND,
        NOT,
        COMPARISON,
        SUM,
        PRODUCT,
        ATOM
    }

    public String print(Expr expr) {
        return switch (expr) {
            case Attribute attribute -> labels.computeIfAbsent(attribute, this::newLabel);
            case Literal literal -> LiteralPrinter.print(literal);
            case Call(var function, var operands) -> function.name() + "(" + list(operands) + ")";
            case Arithmetic(var op, Expr left, Expr right, var _) ->
                (binding(left) == binding(expr) ? print(left) : operand(left, expr)) + " " + op.symbol() + " "
                        + operand(right, expr);
            case Cast(Expr operand, var function) ->
                (function.has(ScalarFunction.Trait.NULL_ON_ERROR) ? "TRY_CAST(" : "CAST(") + print(operand) + " AS "
                        + expr.type().sql() + ")";
            case Comparison comparison -> infix(expr, comparison.op().symbol());
            case NullSafeEqual _ -> infix(expr, "<=>");
            case And _ -> infix(expr, "AND");
            case Or _ -> infix(expr, "OR");
            case Not(IsNull test) -> operand(test.operand(), test) + " IS NOT NULL";
            case Not(InList test) -> operand(test.value(), test) + " NOT IN (" + list(test.candidates()) + ")";
            case Not(Expr operand) ->
                "NOT " + (binding(operand) == Binding.ATOM ? print(operand) : "(" + print(operand) + ")");
            case IsNull(Expr operand) -> operand(operand, expr) + " IS NULL";
            case InList(Expr value, var candidates) -> operand(value, expr) + " IN (" + list(candidates) + ")";
            case Case branches -> printCase(branches);
            case Coalesce(var operands) -> "coalesce(" + list(operands) + ")";
            case HigherOrder loop -> loop.describe(this::print);
            case LambdaVariable variable -> "$" + variable.number();
            case AnalysisExpr other -> other.describe(Lists.map(other.children(), this::print));
        };
    }

    /// `target=value`, or just the column where it passes through.
    public String print(Assignment assignment) {
        return assignment.isIdentity()
                ? print(assignment.target())
                : print(assignment.target()) + "=" + print(assignment.value());
    }

    public String print(AggregateCall call) {
        return print(call.target()) + "=" + call.function().name().toLowerCase(Locale.ROOT)
                + "(" + (call.distinct() ? "DISTINCT " : "")
                + (call.arguments().isEmpty() ? "*" : list(call.arguments())) + ")"
                + (call.filter().equals(Literal.TRUE) ? "" : " FILTER (" + print(call.filter()) + ")");
    }

    /// Leaves out what is the default: ascending, with NULL as the least value.
    public String print(SortOrder order) {
        String nulls = order.nullsFirst() ? " NULLS FIRST" : " NULLS LAST";
        return print(order.key())
                + (order.ascending() ? "" : " DESC")
                + (order.nullsFirst() == order.ascending() ? "" : nulls);
    }

    /// The expressions with commas between them.
    public String list(List<? extends Expr> exprs) {
        return String.join(", ", Lists.map(exprs, this::print));
    }

    /// The keys and calls of an aggregation, as in `keys=[region] total=sum(amount)`.
    public String aggregation(List<Assignment> keys, List<AggregateCall> calls) {
        return String.join(
                " ", Lists.concat(List.of("keys=" + Lists.map(keys, this::print)), Lists.map(calls, this::print)));
    }

    private String newLabel(Attribute attribute) {
        int number = usesOfName.merge(attribute.name(), 1, Integer::sum);
        return number == 1 ? attribute.name() : attribute.name() + "#" + number;
    }

    private String printCase(Case branches) {
        StringBuilder text = new StringBuilder("CASE");
        for (int i = 0; i < branches.conditions().size(); i++) {
            text.append(" WHEN ").append(print(branches.conditions().get(i)));
            text.append(" THEN ").append(print(branches.results().get(i)));
        }
        return text.append(" ELSE ")
                .append(print(branches.otherwise()))
                .append(" END")
                .toString();
    }

    private String infix(Expr parent, String symbol) {
        return String.join(" " + symbol + " ", Lists.map(parent.children(), child -> operand(child, parent)));
    }

    private String operand(Expr operand, Expr parent) {
        boolean bare = binding(operand).compareTo(binding(parent)) > 0 && !(operand instanceof And);
        return bare ? print(operand) : "(" + print(operand) + ")";
    }

    private static Binding binding(Expr expr) {
        return switch (expr) {
            case Or _ -> Binding.OR;
            case And _ -> Binding.AND;
            case Not _ -> Binding.NOT;
            case Comparison _, NullSafeEqual _, IsNull _, InList _ -> Binding.COMPARISON;
            case Arithmetic arithmetic ->
                arithmetic.op() == ArithmeticOp.ADD || arithmetic.op() == ArithmeticOp.SUBTRACT
                        ? Binding.SUM
                        : Binding.PRODUCT;
            default -> Binding.ATOM;
        };
    }
}
