package dev.ingot.planner.optimizer.operator;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.AnalysisPlan;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Limit;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.PlanCopier;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.Recursion;
import dev.ingot.planner.plan.Union;
import dev.ingot.planner.plan.Values;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// Replaces an operator that can give no rows with an empty relation, and a join or union with what is left of it when
/// an input is empty. An aggregate without keys stays, since it gives a row for no input.
public final class PropagateEmptyRelation implements Rule<Plan> {
    @Override
    public Optional<Plan> rewrite(Plan plan, PlannerContext context) {
        if (plan instanceof Limit limit && limit.count() == 0) {
            return Optional.of(empty(plan));
        }
        if (plan instanceof Join join && join.type() == JoinType.FULL_OUTER && neverMatches(join)) {
            return Optional.of(bothPadded(join, context));
        }
        if (!Lists.any(plan.children(), PropagateEmptyRelation::isEmpty)) {
            return Optional.empty();
        }
        return switch (plan) {
            case Join join -> Optional.of(withoutEmptySide(join));
            case Union union -> Optional.of(withoutEmptyInputs(union));
            case Aggregate aggregate when aggregate.keys().isEmpty() -> Optional.empty();
            case Recursion recursion -> isEmpty(recursion.anchor()) ? Optional.of(empty(plan)) : Optional.empty();
            case AnalysisPlan _ -> Optional.empty();
            default -> Optional.of(empty(plan));
        };
    }

    private static boolean neverMatches(Join join) {
        return Lists.any(Predicates.conjuncts(join.condition()), Literal.class::isInstance);
    }

    /// Other joins get an empty input from such a condition. This one would try every pair.
    private static Plan bothPadded(Join join, PlannerContext context) {
        return new Union(
                Lists.map(join.children(), side -> PlanCopier.copy(padded(side, join), context.ids())), join.output());
    }

    private static Plan withoutEmptySide(Join join) {
        if (!isEmpty(join.left()) && join.type().keepsUnmatchedLeft()) {
            return padded(join.left(), join);
        }
        return !isEmpty(join.right()) && join.type().keepsUnmatchedRight() ? padded(join.right(), join) : empty(join);
    }

    /// The rows of one side as the join gives them when they have no match.
    private static Plan padded(Plan side, Join join) {
        Set<Attribute> own = new HashSet<>(side.output());
        return new Project(
                side,
                Lists.map(
                        join.output(),
                        column -> own.contains(column)
                                ? Assignment.identity(column)
                                : new Assignment(
                                        column,
                                        column.equals(join.mark()) ? Literal.FALSE : Literal.nullOf(column.type()))));
    }

    private static Plan withoutEmptyInputs(Union union) {
        List<Plan> inputs = Lists.filter(union.inputs(), input -> !isEmpty(input));
        return switch (inputs.size()) {
            case 0 -> empty(union);
            case 1 ->
                new Project(
                        inputs.getFirst(),
                        Assignment.zip(union.output(), inputs.getFirst().output()));
            default -> new Union(inputs, union.output());
        };
    }

    private static boolean isEmpty(Plan plan) {
        return plan instanceof Values values && values.rows().isEmpty();
    }

    private static Plan empty(Plan plan) {
        return new Values(plan.output(), List.of());
    }
}
