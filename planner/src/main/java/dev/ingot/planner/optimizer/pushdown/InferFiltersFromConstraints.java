package dev.ingot.planner.optimizer.pushdown;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Comparison;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.expr.Substitution;
import dev.ingot.planner.optimizer.expression.Membership;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Limit;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.Sort;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.type.CompareOp;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// Carries what is known of a join key on one side over to the other: from `a.k = b.k` and `a.k < 10`, `b.k < 10`.
/// A side whose rows come out even without a match gives constraints and takes none.
public final class InferFiltersFromConstraints implements Rule<Join> {
    @Override
    public Optional<Plan> rewrite(Join join, PlannerContext context) {
        List<Expr> forLeft = new ArrayList<>();
        List<Expr> forRight = new ArrayList<>();
        for (Expr conjunct : Predicates.conjuncts(join.condition())) {
            if (conjunct instanceof Comparison(var op, Attribute first, Attribute second) && op == CompareOp.EQUAL) {
                for (List<Attribute> pair : List.of(List.of(first, second), List.of(second, first))) {
                    if (!join.type().keepsUnmatchedRight()) {
                        infer(pair.get(0), join.left(), pair.get(1), join.right(), forRight);
                    }
                    if (!join.type().keepsUnmatchedLeft()) {
                        infer(pair.get(0), join.right(), pair.get(1), join.left(), forLeft);
                    }
                }
            }
        }
        return forLeft.isEmpty() && forRight.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        join.withInputs(Plans.filter(join.left(), forLeft), Plans.filter(join.right(), forRight)));
    }

    private static void infer(
            Attribute source, Plan sourceSide, Attribute target, Plan targetSide, List<Expr> inferred) {
        List<Expr> constraints = constraints(source, sourceSide);
        if (constraints.isEmpty() || !targetSide.output().contains(target)) {
            return;
        }
        for (Attribute column : equalColumns(target, targetSide)) {
            Set<Expr> known = new HashSet<>(Lists.concat(constraints(column, targetSide), inferred));
            inferred.addAll(Lists.filter(renamed(constraints, source, column), known::add));
        }
    }

    /// The comparisons with constants that `column` satisfies in every row of `plan`.
    private static List<Expr> constraints(Attribute column, Plan plan) {
        return switch (plan) {
            case Filter(Plan input, Expr predicate) ->
                Lists.concat(
                        constraints(column, input),
                        Lists.filter(Predicates.conjuncts(predicate), conjunct -> constrains(conjunct, column)));
            case Project project -> constraintsThrough(project.assignments(), column, project.input());
            case Aggregate aggregate -> constraintsThrough(aggregate.keys(), column, aggregate.input());
            case Join join
            when join.type() == JoinType.INNER ->
                Lists.concat(constraints(column, join.left()), constraints(column, join.right()));
            case Join join when !join.type().keepsUnmatchedRight() -> constraints(column, join.left());
            case Sort _, Limit _ -> constraints(column, plan.children().getFirst());
            default -> List.of();
        };
    }

    private static List<Expr> constraintsThrough(List<Assignment> assignments, Attribute column, Plan input) {
        for (Assignment assignment : assignments) {
            if (assignment.target().equals(column) && assignment.value() instanceof Attribute source) {
                return renamed(constraints(source, input), source, column);
            }
        }
        return List.of();
    }

    static boolean constrains(Expr conjunct, Attribute column) {
        return conjunct instanceof Comparison(var _, Attribute compared, Literal _)
                ? compared.equals(column)
                : Membership.isTestOf(conjunct, column);
    }

    /// `column` and those that the inner joins at the top of `plan` make equal to it.
    private static Set<Attribute> equalColumns(Attribute column, Plan plan) {
        List<Set<Attribute>> pairs = new ArrayList<>();
        addEqualPairs(plan, pairs);
        Set<Attribute> equal = new LinkedHashSet<>(List.of(column));
        for (int size = 0; size < equal.size(); ) {
            size = equal.size();
            Lists.filter(pairs, pair -> !Collections.disjoint(pair, equal)).forEach(equal::addAll);
        }
        return equal;
    }

    private static void addEqualPairs(Plan plan, List<Set<Attribute>> pairs) {
        if (plan instanceof Filter filter) {
            addEqualPairs(filter.input(), pairs);
        } else if (plan instanceof Join join && join.type() == JoinType.INNER) {
            for (Expr conjunct : Predicates.conjuncts(join.condition())) {
                if (conjunct instanceof Comparison(var op, Attribute _, Attribute _) && op == CompareOp.EQUAL) {
                    pairs.add(conjunct.references());
                }
            }
            join.children().forEach(input -> addEqualPairs(input, pairs));
        }
    }

    private static List<Expr> renamed(List<Expr> constraints, Attribute from, Attribute to) {
        return constraints.isEmpty() ? constraints : Lists.map(constraints, new Substitution(Map.of(from, to)));
    }
}
