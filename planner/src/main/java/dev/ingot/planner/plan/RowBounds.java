package dev.ingot.planner.plan;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Equality;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.tree.Lists;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// What can be proven about the number of rows that a plan gives, as opposed to estimated.
public final class RowBounds {
    private final Map<Integer, Double> sharedRows = new HashMap<>();

    private RowBounds() {}

    /// A number of rows that `plan` never exceeds; `Long.MAX_VALUE` if none is known.
    public static long maxRows(Plan plan) {
        return (long) new RowBounds().max(plan);
    }

    public static boolean isExactlyOneRow(Plan plan) {
        return switch (plan) {
            case Values values -> values.rows().size() == 1;
            case Aggregate aggregate -> aggregate.keys().isEmpty() && !aggregate.partial();
            case Project project -> isExactlyOneRow(project.input());
            case Shared shared -> isExactlyOneRow(shared.definition());
            case Join join ->
                join.type() == JoinType.INNER
                        && join.condition().equals(Literal.TRUE)
                        && isExactlyOneRow(join.left())
                        && isExactlyOneRow(join.right());
            default -> false;
        };
    }

    /// Whether no two rows of `plan` agree on all of `columns`.
    public static boolean isUniqueOn(Plan plan, Set<Attribute> columns) {
        return switch (plan) {
            case Scan scan -> Lists.any(columns, column -> isUniqueColumn(scan, column)) || maxRows(scan) <= 1;
            case Aggregate aggregate ->
                !aggregate.partial() && columns.containsAll(Assignment.targets(aggregate.keys()));
            case Filter filter -> isUniqueOn(filter.input(), withFixed(columns, filter.predicate(), filter.output()));
            case Project project -> isUniqueOn(project.input(), sources(project, columns));
            case Sort _, Window _ -> isUniqueOn(plan.children().getFirst(), columns);
            case Join join
            when !join.type().keepsUnmatchedRight() ->
                isUniqueOn(join.left(), columns)
                        && (!join.type().outputsRight() || matchesAtMostOnce(join.right(), join.condition()));
            default -> maxRows(plan) <= 1;
        };
    }

    /// Whether at most one row of `plan` can satisfy `condition`, whatever the values of its other attributes.
    public static boolean matchesAtMostOnce(Plan plan, Expr condition) {
        return isUniqueOn(plan, withFixed(Set.of(), condition, plan.output()));
    }

    /// Adds the columns that the predicate equates with a value that is the same for all rows.
    private static Set<Attribute> withFixed(Set<Attribute> known, Expr predicate, List<Attribute> columns) {
        Set<Attribute> fixed = new HashSet<>(known);
        for (Expr conjunct : Predicates.conjuncts(predicate)) {
            Equality equality = Equality.between(conjunct, columns);
            if (equality != null && equality.inner() instanceof Attribute column && conjunct.isDeterministic()) {
                fixed.add(column);
            }
        }
        return fixed;
    }

    private static boolean isUniqueColumn(Scan scan, Attribute column) {
        int index = scan.output().indexOf(column);
        return index >= 0
                && scan.source().format(scan.columns().get(index)).guarantees().unique();
    }

    private static Set<Attribute> sources(Project project, Set<Attribute> columns) {
        Set<Attribute> sources = new HashSet<>();
        for (Assignment assignment : project.assignments()) {
            if (columns.contains(assignment.target()) && assignment.value() instanceof Attribute source) {
                sources.add(source);
            }
        }
        return sources;
    }

    /// Counts in doubles, which saturate where longs would wrap.
    private double max(Plan plan) {
        return switch (plan) {
            case Scan scan -> (double) scan.source().maxRows();
            case Values values -> values.rows().size();
            case Filter _, Project _, Window _, Sort _ -> max(plan.children().getFirst());
            case Limit limit -> Math.min((double) limit.count(), max(limit.input()));
            case Aggregate aggregate ->
                aggregate.keys().isEmpty() && !aggregate.partial() ? 1 : Math.max(1, max(aggregate.input()));
            case Expand expand -> expand.projections().size() * max(expand.input());
            case Generate generate -> Integer.MAX_VALUE * max(generate.input());
            case Union union -> union.inputs().stream().mapToDouble(this::max).sum();
            case Join join -> max(join);
            case Shared shared -> max(shared);
            case Recursion _, AnalysisPlan _ -> (double) Long.MAX_VALUE;
        };
    }

    private double max(Join join) {
        double left = max(join.left());
        return switch (join.type()) {
            case LEFT_SEMI, LEFT_ANTI, MARK, SINGLE -> left;
            case INNER -> {
                double right = max(join.right());
                yield isLookUp(join.right(), join) ? left : isLookUp(join.left(), join) ? right : left * right;
            }
            case LEFT_OUTER, RIGHT_OUTER, FULL_OUTER -> (left + 1) * (max(join.right()) + 1);
        };
    }

    /// Whether an input is one table or aggregate, of which each row of the other input matches one row at most.
    private static boolean isLookUp(Plan input, Join join) {
        return (input instanceof Scan || input instanceof Filter(Scan _, var _) || input instanceof Aggregate)
                && matchesAtMostOnce(input, join.condition());
    }

    private double max(Shared shared) {
        Double known = sharedRows.get(shared.id());
        if (known == null) {
            known = max(shared.definition());
            sharedRows.put(shared.id(), known);
        }
        return known;
    }
}
