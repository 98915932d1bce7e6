package dev.ingot.planner.strategy;

import dev.ingot.planner.cost.JoinShape;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.physical.HashAggregate;
import dev.ingot.planner.physical.Inequality;
import dev.ingot.planner.physical.JoinKind;
import dev.ingot.planner.physical.PhysicalExpand;
import dev.ingot.planner.physical.PhysicalFilter;
import dev.ingot.planner.physical.PhysicalGenerate;
import dev.ingot.planner.physical.PhysicalJoin;
import dev.ingot.planner.physical.PhysicalLimit;
import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.planner.physical.PhysicalProject;
import dev.ingot.planner.physical.PhysicalRecursion;
import dev.ingot.planner.physical.PhysicalScan;
import dev.ingot.planner.physical.PhysicalSort;
import dev.ingot.planner.physical.PhysicalValues;
import dev.ingot.planner.physical.PhysicalWindow;
import dev.ingot.planner.physical.SharedScan;
import dev.ingot.planner.physical.StageScan;
import dev.ingot.planner.physical.UnionAll;
import dev.ingot.planner.print.ExprPrinter;
import dev.ingot.planner.print.WindowPrinter;
import dev.ingot.planner.tree.Lists;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;

/// Writes a physical plan: an operator a line, with its inputs indented below and a join's probe side before its
/// build side. Joins are numbered from the top, for runtime filters to refer to.
public final class PhysicalPlanPrinter {
    private final ExprPrinter exprs = new ExprPrinter();
    private final StringBuilder text = new StringBuilder();
    private final List<Integer> joinIds = new ArrayList<>();
    private final List<Integer> sharedIds = new ArrayList<>();
    private final boolean estimates;
    private IntUnaryOperator joinNumbers = id -> number(joinIds, id);

    private PhysicalPlanPrinter(boolean estimates) {
        this.estimates = estimates;
    }

    /// Every line ends with a line feed.
    public static String print(PhysicalPlan plan) {
        return new PhysicalPlanPrinter(false).write(plan);
    }

    /// Also gives the rows expected of each operator.
    public static String printWithEstimates(PhysicalPlan plan) {
        return new PhysicalPlanPrinter(true).write(plan);
    }

    /// Also numbers each join as `joinNumbers` does its id.
    public static String printWithEstimates(PhysicalPlan plan, IntUnaryOperator joinNumbers) {
        PhysicalPlanPrinter printer = new PhysicalPlanPrinter(true);
        printer.joinNumbers = joinNumbers;
        return printer.write(plan);
    }

    /// Writes single operators of one plan, as their lines of the whole would be.
    public static Function<PhysicalPlan, String> operators(IntUnaryOperator joinNumbers) {
        PhysicalPlanPrinter printer = new PhysicalPlanPrinter(false);
        printer.joinNumbers = joinNumbers;
        return printer::describe;
    }

    /// The ids of a plan's joins, in the order of their numbers.
    public static List<Integer> joinIds(PhysicalPlan plan) {
        List<Integer> ids = new ArrayList<>();
        collectJoins(plan, ids, new HashSet<>());
        return ids;
    }

    private static void collectJoins(PhysicalPlan plan, List<Integer> ids, Set<Integer> sharedIds) {
        if (plan instanceof PhysicalJoin join) {
            ids.add(join.id());
        }
        List<PhysicalPlan> inputs = plan instanceof SharedScan shared && sharedIds.add(shared.id())
                ? List.of(shared.definition())
                : plan.children();
        inputs.forEach(input -> collectJoins(input, ids, sharedIds));
    }

    private String write(PhysicalPlan plan) {
        append(plan, 0);
        return text.toString();
    }

    private void append(PhysicalPlan plan, int depth) {
        List<PhysicalPlan> inputs = switch (plan) {
            case SharedScan shared when !sharedIds.contains(shared.id()) -> List.of(shared.definition());
            case StageScan stage -> List.of(stage.origin());
            default -> plan.children();
        };
        text.repeat("  ", depth).append(describe(plan));
        if (estimates) {
            text.append(String.format(Locale.ROOT, "  (~%,.0f rows)", plan.estimatedRows()));
        }
        text.append('\n');
        inputs.forEach(input -> append(input, depth + 1));
    }

    private String describe(PhysicalPlan plan) {
        return switch (plan) {
            case PhysicalScan scan -> describeScan(scan);
            case PhysicalValues values ->
                "Values " + columns(values) + " rows=" + values.rows().size();
            case PhysicalFilter filter -> "Filter " + exprs.print(filter.predicate());
            case PhysicalProject project -> "Project " + Lists.map(project.assignments(), exprs::print);
            case PhysicalJoin join -> describeJoin(join);
            case HashAggregate aggregate ->
                (aggregate.partial() ? "PartialHashAggregate " : "HashAggregate ")
                        + exprs.aggregation(aggregate.keys(), aggregate.calls());
            case PhysicalExpand expand ->
                "Expand " + columns(expand) + " "
                        + String.join(" ", Lists.map(expand.projections(), row -> "(" + exprs.list(row) + ")"));
            case PhysicalGenerate generate -> generate.generator().describe(exprs::print);
            case PhysicalWindow window ->
                "Window " + new WindowPrinter(exprs).print(window.spec(), window.calls())
                        + (window.limit() == null
                                ? ""
                                : " top=" + window.limit().count());
            case PhysicalRecursion recursion -> "Recursion " + columns(recursion);
            case UnionAll union -> "UnionAll " + columns(union);
            case PhysicalSort sort ->
                (sort.limit() == Long.MAX_VALUE ? "Sort " : "TopN " + sort.limit() + " ")
                        + Lists.map(sort.orders(), exprs::print);
            case PhysicalLimit limit ->
                "Limit " + (limit.count() == Long.MAX_VALUE ? "all" : String.valueOf(limit.count()))
                        + (limit.offset() == 0 ? "" : " offset=" + limit.offset());
            case SharedScan shared -> "Shared " + number(sharedIds, shared.id()) + " " + columns(shared);
            case StageScan stage -> "Stage " + stage.stage() + " rows=" + stage.rows();
        };
    }

    private String describeScan(PhysicalScan scan) {
        List<String> runtime = Lists.map(
                scan.runtimeFilters(),
                filter -> exprs.print(filter.column()) + " in #" + joinNumbers.applyAsInt(filter.joinId()));
        return "Scan " + scan.name() + " " + columns(scan) + condition(" where ", scan.predicate())
                + (runtime.isEmpty() ? "" : " runtime=" + runtime);
    }

    private String describeJoin(PhysicalJoin join) {
        String strategy = switch (join.strategy()) {
            case BROADCAST_HASH -> "BroadcastHashJoin";
            case PARTITIONED_HASH -> "PartitionedHashJoin";
            case SORT_MERGE -> "SortMergeJoin";
            case NESTED_LOOP -> {
                if (join.kind() == JoinKind.INNER && join.residual().equals(Literal.TRUE)) {
                    yield "CartesianProduct";
                }
                yield join.build().estimatedRows() >= Inequality.CANDIDATES_WORTH_A_SEARCH
                                && !Inequality.of(join).isEmpty()
                        ? "RangeJoin"
                        : "NestedLoopJoin";
            }
        };
        List<Expr> keys =
                Lists.map(join.keys(), key -> new JoinShape.Key(key.probe(), key.build(), key.nullSafe()).condition());
        return strategy + " #" + joinNumbers.applyAsInt(join.id()) + " "
                + join.kind().name().toLowerCase(Locale.ROOT)
                + (join.mark() == null ? "" : " [" + exprs.print(join.mark()) + "]")
                + condition(" on ", Predicates.and(keys))
                + condition(" where ", join.residual());
    }

    private String condition(String keyword, Expr predicate) {
        return predicate.equals(Literal.TRUE) ? "" : keyword + exprs.print(predicate);
    }

    private String columns(PhysicalPlan plan) {
        return "[" + exprs.list(plan.output()) + "]";
    }

    private static int number(List<Integer> seen, int id) {
        if (!seen.contains(id)) {
            seen.add(id);
        }
        return seen.indexOf(id) + 1;
    }
}
