package dev.ingot.planner.optimizer.subquery;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.expr.Equality;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.ConjunctSplit;
import dev.ingot.planner.plan.Failures;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Generate;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.Sort;
import dev.ingot.planner.plan.Window;
import dev.ingot.planner.tree.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// Decorrelates a subquery whose correlation lies only in predicates that can rise to its top. They pass an aggregate
/// if they are equalities, whose inner sides become grouping keys. They pass a window likewise.
///
/// A predicate that rises no longer guards the operators that it passes, so those must be unable to fail.
record PredicatePullUp(Set<Attribute> outer, AttributeIds ids) {
    Optional<Decorrelated> pullUp(Plan plan) {
        if (!Plans.readsAny(plan, outer)) {
            return Optional.of(new Decorrelated(plan, List.of()));
        }
        return switch (plan) {
            case Filter filter -> pullUp(filter.input()).flatMap(input -> filter(input, filter.predicate()));
            case Project project -> pullUp(project.input()).flatMap(input -> project(project, input));
            case Generate generate
            when canBePassed(generate) ->
                pullUp(generate.input())
                        .map(input ->
                                new Decorrelated(new Generate(input.plan(), generate.generator()), input.conditions()));
            case Sort sort -> pullUp(sort.input());
            case Window window -> pullUp(window.input()).flatMap(input -> window(window, input));
            case Aggregate aggregate when !aggregate.keys().isEmpty() -> group(aggregate);
            case Join join ->
                pullUp(join.left()).flatMap(left -> pullUp(join.right()).flatMap(right -> join(join, left, right)));
            default -> Optional.empty();
        };
    }

    /// Without keys of its own, the result lacks the row that `aggregate` gives for no input.
    Optional<Decorrelated> group(Aggregate aggregate) {
        return pullUp(aggregate.input()).flatMap(input -> group(aggregate, input));
    }

    private Optional<Decorrelated> group(Aggregate aggregate, Decorrelated input) {
        if (!canBePassed(aggregate)
                || Lists.any(input.conditions(), condition -> Failures.canFail(condition, input.plan()))) {
            return Optional.empty();
        }
        List<Attribute> columns = input.plan().output();
        List<Assignment> keys = new ArrayList<>(aggregate.keys());
        List<Expr> conditions = new ArrayList<>();
        for (Expr condition : input.conditions()) {
            Equality equality = Equality.between(condition, columns);
            if (equality != null) {
                conditions.add(equality.against(keyFor(equality.inner(), keys)));
            } else if (condition.readsAny(columns)) {
                return Optional.empty();
            } else {
                conditions.add(condition);
            }
        }
        return Optional.of(new Decorrelated(new Aggregate(input.plan(), keys, aggregate.calls()), conditions));
    }

    private Optional<Decorrelated> window(Window window, Decorrelated input) {
        List<Attribute> columns = input.plan().output();
        List<Expr> keys = new ArrayList<>();
        for (Expr condition : input.conditions()) {
            Equality equality = Equality.between(condition, columns);
            if (Failures.canFail(condition, input.plan()) || (equality == null && condition.readsAny(columns))) {
                return Optional.empty();
            }
            if (equality != null) {
                keys.add(equality.inner());
            }
        }
        return canBePassed(window)
                ? Optional.of(new Decorrelated(
                        new Window(input.plan(), window.spec().within(keys), window.calls()), input.conditions()))
                : Optional.empty();
    }

    private Attribute keyFor(Expr value, List<Assignment> keys) {
        for (Assignment key : keys) {
            if (key.value().equals(value)) {
                return key.target();
            }
        }
        keys.add(new Assignment(value instanceof Attribute column ? column : ids.freshFor(value), value));
        return keys.getLast().target();
    }

    private Optional<Decorrelated> filter(Decorrelated input, Expr predicate) {
        List<Expr> conjuncts = Lists.concat(input.conditions(), Predicates.conjuncts(predicate));
        ConjunctSplit split = ConjunctSplit.keepingRows(conjuncts, input.plan(), conjunct -> !conjunct.readsAny(outer));
        return Lists.all(split.kept(), Expr::isDeterministic)
                ? Optional.of(new Decorrelated(Plans.filter(input.plan(), split.moved()), split.kept()))
                : Optional.empty();
    }

    private Optional<Decorrelated> project(Project project, Decorrelated input) {
        if (!canBePassed(project)) {
            return Optional.empty();
        }
        Set<Attribute> needed = Predicates.and(input.conditions()).references();
        needed.retainAll(input.plan().output());
        project.output().forEach(needed::remove);
        List<Assignment> assignments =
                Lists.concat(project.assignments(), Lists.map(List.copyOf(needed), Assignment::identity));
        return Optional.of(new Decorrelated(new Project(input.plan(), assignments), input.conditions()));
    }

    private Optional<Decorrelated> join(Join join, Decorrelated left, Decorrelated right) {
        Join joined = (Join) join.withChildren(List.of(left.plan(), right.plan()));
        if (join.type() == JoinType.INNER) {
            Decorrelated pairs = new Decorrelated(joined.withCondition(Literal.TRUE), List.of());
            List<Expr> conjuncts =
                    Lists.concat(Lists.concat(left.conditions(), right.conditions()), List.of(join.condition()));
            return filter(pairs, Predicates.and(conjuncts));
        }
        boolean keepsLeftRowsApart =
                join.type() == JoinType.LEFT_OUTER || !join.type().outputsRight();
        return keepsLeftRowsApart && right.conditions().isEmpty() && canBePassed(join)
                ? Optional.of(new Decorrelated(joined, left.conditions()))
                : Optional.empty();
    }

    private boolean canBePassed(Plan operator) {
        return Lists.all(
                Plans.expressions(operator), expr -> !expr.readsAny(outer) && Failures.isMovable(expr, operator));
    }
}
