package dev.ingot.planner.plan;

import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Invocation;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.expr.Subquery;
import dev.ingot.planner.expr.Substitution;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.aggregate.RowCounter;
import dev.ingot.runtime.function.ScalarFunction;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/// Questions about plans that hold for every kind of operator.
public final class Plans {
    private Plans() {}

    /// The roots of an operator's own expressions.
    public static List<Expr> expressions(Plan plan) {
        return switch (plan) {
            case Scan _, Limit _, Union _, Shared _ -> List.of();
            case Filter filter -> List.of(filter.predicate());
            case Join join -> List.of(join.condition());
            case Project project -> Lists.map(project.assignments(), Assignment::value);
            default -> {
                List<Expr> roots = new ArrayList<>();
                plan.mapExpressions(root -> {
                    roots.add(root);
                    return root;
                });
                yield roots;
            }
        };
    }

    /// [Plan#mapExpressions], except that it returns `plan` itself when no expression changed.
    @SuppressWarnings("ReferenceEquality")
    public static Plan mapExpressions(Plan plan, UnaryOperator<Expr> rewrite) {
        boolean[] changed = {false};
        Plan mapped = plan.mapExpressions(root -> {
            Expr rewritten = rewrite.apply(root);
            changed[0] |= rewritten != root;
            return rewritten;
        });
        return changed[0] ? mapped : plan;
    }

    /// `plan` with `rewrite` applied to each attribute that it reads, in its subqueries too.
    public static Plan mapAttributes(Plan plan, Function<Attribute, Expr> rewrite) {
        return plan.transformUp(operator -> mapExpressions(
                operator,
                root -> root.transformUp(node -> switch (node) {
                    case Attribute column -> rewrite.apply(column);
                    case Subquery subquery -> subquery.mapPlan(inner -> mapAttributes(inner, rewrite));
                    default -> node;
                })));
    }

    /// The subqueries in an operator's own expressions.
    public static List<Subquery> subqueries(Plan plan) {
        List<Subquery> found = new ArrayList<>();
        for (Expr root : expressions(plan)) {
            root.forEach(node -> {
                if (node instanceof Subquery subquery) {
                    found.add(subquery);
                }
            });
        }
        return found;
    }

    /// Visits every operator, parents first, including those of subqueries and, once each, of shared definitions.
    public static void forEachOperator(Plan plan, Consumer<Plan> visit) {
        forEachOperator(plan, visit, new HashSet<>());
    }

    private static void forEachOperator(Plan plan, Consumer<Plan> visit, Set<Integer> seen) {
        plan.forEach(operator -> {
            visit.accept(operator);
            if (operator instanceof Shared shared && seen.add(shared.id())) {
                forEachOperator(shared.definition(), visit, seen);
            }
            subqueries(operator).forEach(subquery -> forEachOperator(subquery.plan(), visit, seen));
        });
    }

    /// The attributes that an operator creates, as opposed to those that it passes through.
    public static List<Attribute> definedBy(Plan plan) {
        return switch (plan) {
            case Scan _, Values _, Shared _, Union _, Recursion _, GroupingSets _ -> plan.output();
            case Project project -> computed(project.assignments());
            case Aggregate aggregate ->
                Lists.concat(computed(aggregate.keys()), Lists.map(aggregate.calls(), AggregateCall::target));
            case Expand expand ->
                Lists.filter(
                        expand.output(),
                        column -> !expand.projections().getFirst().contains(column));
            case Generate generate -> generate.generator().output();
            case Window window -> window.targets();
            case Join join -> join.mark() == null ? List.of() : List.of(join.mark());
            case Filter _, Sort _, Limit _, AnalysisPlan _ -> List.of();
        };
    }

    private static List<Attribute> computed(List<Assignment> assignments) {
        return Assignment.targets(Lists.filter(assignments, assignment -> !assignment.isIdentity()));
    }

    /// The attributes that an analyzed plan reads, at any depth, and does not produce: what it is correlated on.
    public static Set<Attribute> outerReferences(Plan plan) {
        Set<Attribute> read = new LinkedHashSet<>();
        List<Attribute> defined = new ArrayList<>();
        forEachOperator(plan, operator -> {
            expressions(operator).forEach(root -> root.addReferencesTo(read));
            defined.addAll(definedBy(operator));
        });
        defined.forEach(read::remove);
        return read;
    }

    /// Whether every expression in it, at any depth, is deterministic.
    public static boolean isDeterministic(Plan plan) {
        return Lists.all(allExpressions(plan), Expr::isDeterministic);
    }

    /// Whether anything is nondeterministic but the numbers by which aggregates follow the order of their rows.
    public static boolean hasRandomValues(Plan plan) {
        return Lists.any(
                allExpressions(plan),
                root -> root.exists(node -> node instanceof Invocation call
                        && call.function().has(ScalarFunction.Trait.NONDETERMINISTIC)
                        && !call.function().equals(RowCounter.ROW_ORDER)));
    }

    private static List<Expr> allExpressions(Plan plan) {
        List<Expr> roots = new ArrayList<>();
        forEachOperator(plan, operator -> roots.addAll(expressions(operator)));
        return roots;
    }

    /// `plan` with exactly these of its columns, in this order.
    public static Plan select(Plan plan, List<Attribute> columns) {
        return plan.output().equals(columns) ? plan : new Project(plan, Lists.map(columns, Assignment::identity));
    }

    /// `plan` with more columns after its own.
    public static Plan extend(Plan plan, List<Assignment> added) {
        return added.isEmpty()
                ? plan
                : new Project(plan, Lists.concat(Lists.map(plan.output(), Assignment::identity), added));
    }

    /// The rows of `plan` that pass all the conjuncts, which are tested in order.
    public static Plan filter(Plan plan, List<Expr> conjuncts) {
        return conjuncts.isEmpty() ? plan : new Filter(plan, Predicates.and(conjuncts));
    }

    /// `plan` with the given output, in which a column that has one of the assignments is computed and any other is
    /// passed through.
    public static Plan restore(Plan plan, List<Attribute> output, List<Assignment> assignments) {
        return new Project(plan, Assignment.zip(output, Lists.map(output, Substitution.of(assignments))));
    }

    /// The input of a query without FROM.
    public static Values oneRow() {
        return new Values(List.of(), List.of(List.of()));
    }

    /// One row for each combination of values that `columns` take.
    public static Aggregate distinct(Plan plan, List<Attribute> columns, List<AggregateCall> calls) {
        return new Aggregate(plan, Lists.map(columns, Assignment::identity), calls);
    }

    /// Whether an operator in `plan`, leaving aside subqueries and shared definitions, reads one of the attributes.
    public static boolean readsAny(Plan plan, Collection<Attribute> attributes) {
        return plan.exists(operator -> Lists.any(expressions(operator), root -> root.readsAny(attributes)));
    }

    /// The rewritten definition of a shared subplan, which all its uses get from `rewritten` once the first has it.
    public static Plan rewriteOnce(Shared use, Map<Integer, Plan> rewritten, UnaryOperator<Plan> rewrite) {
        Plan definition = rewritten.get(use.id());
        if (definition == null) {
            definition = rewrite.apply(use.definition());
            rewritten.put(use.id(), definition);
        }
        return definition;
    }
}
