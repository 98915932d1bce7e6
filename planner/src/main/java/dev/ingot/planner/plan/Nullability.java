package dev.ingot.planner.plan;

import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.AggregateFunction;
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
import dev.ingot.planner.expr.Invocation;
import dev.ingot.planner.expr.IsNull;
import dev.ingot.planner.expr.LambdaVariable;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Not;
import dev.ingot.planner.expr.NullSafeEqual;
import dev.ingot.planner.expr.Or;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.expr.Subquery;
import dev.ingot.planner.expr.WindowCall;
import dev.ingot.planner.parameter.Parameter;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.function.ScalarFunction;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/// Whether an expression can be NULL where it is evaluated. The answer errs towards yes.
public final class Nullability {
    /// For each attribute met so far, whether it is never NULL at the operator that defines it.
    private final Map<Attribute, Boolean> definedNonNull = new HashMap<>();

    private Nullability() {}

    /// Whether `expr` can be NULL for some row of `input`.
    public static boolean canBeNull(Expr expr, Plan input) {
        return !new Nullability().isNeverNull(expr, input);
    }

    /// Whether `expr` can be NULL, given which attributes can.
    public static boolean canBeNull(Expr expr, Predicate<Attribute> nullable) {
        Predicate<Expr> operand = child -> canBeNull(child, nullable);
        return switch (expr) {
            case Attribute attribute -> nullable.test(attribute);
            case Literal literal -> literal.value() == null;
            case HigherOrder _, LambdaVariable _ -> true;
            case IsNull _, NullSafeEqual _ -> false;
            case Coalesce(var operands) -> Lists.all(operands, operand);
            case Case(var _, var results, var otherwise) -> operand.test(otherwise) || Lists.any(results, operand);
            case Call call -> returnsNull(call) || call.isNullIfAny(operand);
            case Arithmetic call -> returnsNull(call) || Lists.any(call.children(), operand);
            case Cast call -> returnsNull(call) || operand.test(call.operand());
            case Comparison _, And _, Or _, Not _, InList _ -> Lists.any(expr.children(), operand);
            case Parameter _ -> false;
            case AnalysisExpr _ -> !(expr instanceof Subquery subquery && subquery.kind() == Subquery.Kind.EXISTS);
        };
    }

    private static boolean returnsNull(Invocation call) {
        return call.function().has(ScalarFunction.Trait.RETURNS_NULL)
                || call.function().has(ScalarFunction.Trait.NULL_ON_ERROR);
    }

    private boolean isNeverNull(Expr expr, Plan input) {
        return !canBeNull(expr, column -> !hasNoNulls(column, input));
    }

    /// False as well for a column that `plan` does not produce.
    private boolean hasNoNulls(Attribute column, Plan plan) {
        return switch (plan) {
            case Scan scan ->
                holdsAt(
                        scan,
                        column,
                        index -> !scan.source()
                                .format(scan.columns().get(index))
                                .guarantees()
                                .nullable());
            case Values values ->
                holdsAt(
                        values,
                        column,
                        index -> Lists.all(values.rows(), row -> !canBeNull(row.get(index), _ -> true)));
            case Union union ->
                holdsAt(
                        union,
                        column,
                        index -> Lists.all(
                                union.inputs(),
                                input -> hasNoNulls(input.output().get(index), input)));
            case Expand expand ->
                holdsAt(
                        expand,
                        column,
                        index -> Lists.all(expand.projections(), row -> isNeverNull(row.get(index), expand.input())));
            case Shared shared ->
                holdsAt(
                        shared,
                        column,
                        index -> hasNoNulls(
                                shared.definition()
                                        .output()
                                        .get(shared.columns().get(index)),
                                shared.definition()));
            case Filter(Plan input, Expr predicate) ->
                Predicates.rejectsNull(predicate, column::equals) || hasNoNulls(column, input);
            case Project project -> isAssignedNonNull(column, project.assignments(), project.input());
            case Aggregate aggregate ->
                isAssignedNonNull(column, aggregate.keys(), aggregate.input())
                        || Lists.any(
                                aggregate.calls(),
                                call -> call.target().equals(column) && givesNoNulls(call, aggregate));
            case Join join -> passesNoNulls(column, join);
            case Generate(Plan input, Generator generator) ->
                column.equals(generator.position()) ? !generator.outer() : hasNoNulls(column, input);
            case Window window ->
                Lists.any(
                                window.calls(),
                                call -> call instanceof WindowCall.Ranking
                                        && call.target().equals(column))
                        || hasNoNulls(column, window.input());
            case Sort sort -> hasNoNulls(column, sort.input());
            case Limit limit -> hasNoNulls(column, limit.input());
            case Recursion _, AnalysisPlan _ -> false;
        };
    }

    private boolean passesNoNulls(Attribute column, Join join) {
        return switch (join.type()) {
            case INNER, LEFT_SEMI ->
                Predicates.rejectsNull(join.condition(), column::equals)
                        || hasNoNulls(column, join.left())
                        || hasNoNulls(column, join.right());
            case LEFT_OUTER, SINGLE, LEFT_ANTI, MARK -> column.equals(join.mark()) || hasNoNulls(column, join.left());
            case RIGHT_OUTER -> hasNoNulls(column, join.right());
            case FULL_OUTER -> false;
        };
    }

    private boolean givesNoNulls(AggregateCall call, Aggregate aggregate) {
        return call.function() == AggregateFunction.COUNT
                || (!aggregate.keys().isEmpty()
                        && call.function() instanceof AggregateFunction.Basic
                        && call.filter().equals(Literal.TRUE)
                        && isNeverNull(call.arguments().getFirst(), aggregate.input()));
    }

    private boolean isAssignedNonNull(Attribute column, List<Assignment> assignments, Plan input) {
        for (Assignment assignment : assignments) {
            if (assignment.target().equals(column)) {
                return assignment.isIdentity()
                        ? hasNoNulls(column, input)
                        : once(column, () -> isNeverNull(assignment.value(), input));
            }
        }
        return false;
    }

    private boolean holdsAt(Plan plan, Attribute column, IntPredicate test) {
        int index = plan.output().indexOf(column);
        return index >= 0 && once(column, () -> test.test(index));
    }

    /// Without this, a chain of definitions that each read the one below twice would take exponential time.
    private boolean once(Attribute column, BooleanSupplier isNonNull) {
        Boolean known = definedNonNull.get(column);
        if (known == null) {
            known = isNonNull.getAsBoolean();
            definedNonNull.put(column, known);
        }
        return known;
    }
}
