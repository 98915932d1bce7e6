package dev.ingot.planner.cost;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Comparison;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.AnalysisPlan;
import dev.ingot.planner.plan.Expand;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Generate;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.Limit;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.Recursion;
import dev.ingot.planner.plan.Scan;
import dev.ingot.planner.plan.Shared;
import dev.ingot.planner.plan.Sort;
import dev.ingot.planner.plan.Union;
import dev.ingot.planner.plan.Values;
import dev.ingot.planner.plan.Window;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Which columns determine which others in a plan's rows: rows that agree on the first agree on the second. It rests
/// on uniqueness guarantees, grouping and equalities, never on estimates.
final class Dependencies {
    private record Dependency(Collection<Attribute> given, List<Attribute> determined) {}

    private final List<Dependency> dependencies = new ArrayList<>();

    Dependencies(Plan plan) {
        collect(plan);
    }

    /// Whether no two rows of `plan` agree on all these columns.
    static boolean isUnique(Plan plan, Collection<Attribute> columns) {
        return identifiesRows(plan, new Dependencies(plan).determinedBy(columns));
    }

    /// The values that are bare columns.
    static List<Attribute> columnsAmong(List<Expr> values) {
        return Lists.map(Lists.filter(values, Attribute.class::isInstance), Attribute.class::cast);
    }

    /// Whether values that are equal are also the same, which the two floating-point zeros are not.
    static boolean equalMeansSame(DataType type) {
        return !type.isFloating() && !(type instanceof NestedType);
    }

    /// These columns and all that they determine, including some that the plan has projected away.
    Set<Attribute> determinedBy(Collection<Attribute> columns) {
        Set<Attribute> known = new HashSet<>(columns);
        // Every unique column of a scan determines the same list, which is added once.
        Set<List<Attribute>> added = Collections.newSetFromMap(new IdentityHashMap<>());
        for (int before = -1; before < known.size(); ) {
            before = known.size();
            for (Dependency dependency : dependencies) {
                if (known.containsAll(dependency.given()) && added.add(dependency.determined())) {
                    known.addAll(dependency.determined());
                }
            }
        }
        return known;
    }

    private static boolean identifiesRows(Plan plan, Set<Attribute> known) {
        return switch (plan) {
            case Scan scan -> Lists.any(uniqueColumns(scan), known::contains);
            case Filter _, Project _, Window _, Sort _, Limit _ ->
                identifiesRows(plan.children().getFirst(), known);
            case Aggregate aggregate -> !aggregate.partial() && known.containsAll(Assignment.targets(aggregate.keys()));
            case Join join ->
                switch (join.type()) {
                    case INNER -> identifiesRows(join.left(), known) && identifiesRows(join.right(), known);
                    case LEFT_SEMI, LEFT_ANTI, MARK, SINGLE -> identifiesRows(join.left(), known);
                    case LEFT_OUTER -> identifiesRows(join.left(), known) && matchesOnce(join, false);
                    case RIGHT_OUTER -> identifiesRows(join.right(), known) && matchesOnce(join, true);
                    case FULL_OUTER -> false;
                };
            case Values _, Expand _, Union _, Shared _, Generate _, Recursion _, AnalysisPlan _ -> false;
        };
    }

    private static boolean matchesOnce(Join join, boolean onLeft) {
        List<Expr> keys = Lists.map(JoinShape.of(join).keys(), key -> key.side(onLeft));
        return isUnique(onLeft ? join.left() : join.right(), columnsAmong(keys));
    }

    private static List<Attribute> uniqueColumns(Scan scan) {
        List<Attribute> unique = new ArrayList<>();
        for (int i = 0; i < scan.output().size(); i++) {
            Attribute column = scan.output().get(i);
            if (scan.source().format(scan.columns().get(i)).guarantees().unique() && equalMeansSame(column.type())) {
                unique.add(column);
            }
        }
        return unique;
    }

    private void collect(Plan plan) {
        switch (plan) {
            case Scan scan -> uniqueColumns(scan).forEach(key -> add(List.of(key), scan.output()));
            case Filter(Plan input, Expr predicate) -> {
                collect(input);
                addEqualities(predicate);
            }
            case Project(Plan input, List<Assignment> assignments) -> {
                collect(input);
                assignments.forEach(this::addAssignment);
            }
            case Aggregate aggregate -> {
                collect(aggregate.input());
                aggregate.keys().forEach(this::addAssignment);
                if (!aggregate.partial()) {
                    add(Assignment.targets(aggregate.keys()), aggregate.output());
                }
            }
            case Generate _, Window _, Sort _, Limit _ ->
                collect(plan.children().getFirst());
            case Join join -> collectJoin(join);
            case Values _, Expand _, Union _, Shared _, Recursion _, AnalysisPlan _ -> {}
        }
    }

    /// What holds of a side does not hold once it is padded with NULLs.
    private void collectJoin(Join join) {
        switch (join.type()) {
            case INNER -> {
                collect(join.left());
                collect(join.right());
                addEqualities(join.condition());
            }
            case LEFT_OUTER, LEFT_SEMI, LEFT_ANTI, MARK, SINGLE -> collect(join.left());
            case RIGHT_OUTER -> collect(join.right());
            case FULL_OUTER -> {}
        }
    }

    private void addEqualities(Expr predicate) {
        for (Expr conjunct : Predicates.conjuncts(predicate)) {
            if (conjunct instanceof Comparison(CompareOp op, Expr left, Expr right) && op == CompareOp.EQUAL) {
                addEquality(Widening.column(left), Widening.column(right));
            }
        }
    }

    private void addAssignment(Assignment assignment) {
        Expr value = assignment.value();
        if (assignment.isIdentity()) {
            return;
        }
        if (value instanceof Attribute source) {
            addEquality(source, assignment.target());
        } else if (value.isDeterministic()) {
            add(value.references(), List.of(assignment.target()));
        }
    }

    private void addEquality(@Nullable Attribute first, @Nullable Attribute second) {
        if (first != null && second != null) {
            add(List.of(first), List.of(second));
            add(List.of(second), List.of(first));
        }
    }

    private void add(Collection<Attribute> given, List<Attribute> determined) {
        if (Lists.all(given, column -> equalMeansSame(column.type()))) {
            dependencies.add(new Dependency(given, determined));
        }
    }
}
