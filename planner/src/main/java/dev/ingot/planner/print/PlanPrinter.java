package dev.ingot.planner.print;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Subquery;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.AnalysisPlan;
import dev.ingot.planner.plan.Expand;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Generate;
import dev.ingot.planner.plan.GroupingSets;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.JoinHint;
import dev.ingot.planner.plan.Limit;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.Recursion;
import dev.ingot.planner.plan.Scan;
import dev.ingot.planner.plan.Shared;
import dev.ingot.planner.plan.Sort;
import dev.ingot.planner.plan.Union;
import dev.ingot.planner.plan.Values;
import dev.ingot.planner.plan.Window;
import dev.ingot.planner.tree.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/// Writes a logical plan, resolved or not: an operator a line, with its subqueries and then its inputs indented below.
/// A shared definition is shown under its first use.
public final class PlanPrinter {
    private static final int MAX_ROWS_SHOWN = 5;

    private final ExprPrinter exprs = new ExprPrinter();
    private final StringBuilder text = new StringBuilder();
    private final List<Integer> sharedIds = new ArrayList<>();

    private PlanPrinter() {}

    /// Every line ends with a line feed.
    public static String print(Plan plan) {
        PlanPrinter printer = new PlanPrinter();
        printer.append(plan, 0);
        return printer.text.toString();
    }

    private void append(Plan plan, int depth) {
        List<Plan> inputs = plan instanceof AnalysisPlan other
                ? Lists.concat(other.innerPlans(), plan.children())
                : plan.children();
        if (plan instanceof Shared shared && !sharedIds.contains(shared.id())) {
            sharedIds.add(shared.id());
            inputs = List.of(shared.definition());
        }
        line(describe(plan), depth);
        for (Subquery subquery : Plans.subqueries(plan)) {
            line("Subquery", depth + 1);
            append(subquery.plan(), depth + 2);
        }
        inputs.forEach(input -> append(input, depth + 1));
    }

    private void line(String line, int depth) {
        text.repeat("  ", depth).append(line).append('\n');
    }

    private String describe(Plan plan) {
        return switch (plan) {
            case Scan scan -> "Scan " + scan.name() + " " + bracketed(scan.output());
            case Values values ->
                "Values " + bracketed(values.output()) + " "
                        + (values.rows().isEmpty() ? "empty" : rows(values.rows()));
            case Filter filter -> "Filter " + exprs.print(filter.predicate());
            case Project project -> "Project " + Lists.map(project.assignments(), exprs::print);
            case Join join -> describeJoin(join);
            case Aggregate aggregate ->
                (aggregate.partial() ? "PartialAggregate " : "Aggregate ")
                        + exprs.aggregation(aggregate.keys(), aggregate.calls());
            case GroupingSets sets ->
                "GroupingSets " + exprs.aggregation(sets.keys(), sets.calls()) + " sets=" + sets.sets();
            case Expand expand -> "Expand " + bracketed(expand.output()) + " " + rows(expand.projections());
            case Generate generate -> generate.generator().describe(exprs::print);
            case Window window -> "Window " + new WindowPrinter(exprs).print(window.spec(), window.calls());
            case Recursion recursion -> "Recursion " + bracketed(recursion.output());
            case Union union -> "Union " + bracketed(union.output());
            case Sort sort -> "Sort " + Lists.map(sort.orders(), exprs::print);
            case Limit limit ->
                "Limit " + (limit.count() == Long.MAX_VALUE ? "all" : String.valueOf(limit.count()))
                        + (limit.offset() == 0 ? "" : " offset=" + limit.offset());
            case Shared shared -> "Shared " + (sharedIds.indexOf(shared.id()) + 1) + " " + bracketed(shared.output());
            case AnalysisPlan other -> other.describe(exprs::print);
        };
    }

    private String describeJoin(Join join) {
        return "Join " + join.type().name().toLowerCase(Locale.ROOT)
                + (join.mark() == null ? "" : " [" + exprs.print(join.mark()) + "]")
                + (join.condition().equals(Literal.TRUE) ? "" : " on " + exprs.print(join.condition()))
                + (join.hint() == JoinHint.NONE
                        ? ""
                        : " hint=" + join.hint().name().toLowerCase(Locale.ROOT));
    }

    private String bracketed(List<Attribute> columns) {
        return "[" + exprs.list(columns) + "]";
    }

    private String rows(List<List<Expr>> rows) {
        List<List<Expr>> shown = rows.subList(0, Math.min(rows.size(), MAX_ROWS_SHOWN));
        return String.join(" ", Lists.map(shown, row -> "(" + exprs.list(row) + ")"))
                + (shown.size() == rows.size() ? "" : " and " + (rows.size() - shown.size()) + " more");
    }
}
