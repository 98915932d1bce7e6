package dev.ingot.planner.cost;

import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.AggregateFunction;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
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
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/// Estimates and costs for the operators that are neither scans nor joins.
final class StepOutlines {
    /// Up to this many possible groups, keys index an array.
    private static final double FEW_GROUPS = 1 << 16;

    /// Each use pays for part of a shared subplan, and there are at least two.
    private static final double SHARE_OF_DEFINITION = 0.5;

    /// A partial aggregate gives a group once for each thread that meets it.
    private static final double PARTIAL_COPIES = 2;

    /// A guess at the rows of a recursion for each of its anchor.
    private static final double RECURSION_GROWTH = 100;

    private StepOutlines() {}

    static StepOutline of(Plan operator, List<Outline> inputs) {
        double inputRows = StepOutline.total(inputs, Outline::rows);
        double expectedRows =
                StepOutline.total(inputs, input -> input.estimate().rows());
        Estimate estimate = estimate(operator, inputs);
        // The inputs have fewer rows than their estimates if they were computed already, under runtime filters.
        double rows = inputs.isEmpty() ? estimate.rows() : estimate.rows() * inputRows / expectedRows;
        double cost = switch (operator) {
            case Filter filter ->
                inputRows
                        * Costs.EXPRESSION
                        * Predicates.conjuncts(filter.predicate()).size();
            case Aggregate aggregate -> aggregationCost(aggregate, inputs.getFirst(), rows);
            case Expand expand -> rows * expand.output().size() * Costs.KEEP_COLUMN;
            case Generate _ -> rows * Costs.KEEP_COLUMN;
            case Sort _, Window _ -> Costs.STAGE + rows * Math.log(rows + 1) * Costs.SORT_COMPARISON;
            default -> 0;
        };
        return new StepOutline(operator, inputs, estimate, rows, cost);
    }

    static StepOutline shared(Shared use, Outline definition) {
        List<Attribute> defined = use.definition().output();
        Estimate whole = definition.estimate();
        Estimate estimate = Estimate.byPosition(
                whole.rows(),
                use.output(),
                index -> whole.of(defined.get(use.columns().get(index))));
        double keeping = Costs.STAGE + whole.rows() * defined.size() * Costs.KEEP_COLUMN;
        double reading = whole.rows() * use.output().size() * Costs.READ_COLUMN;
        return new StepOutline(
                use, List.of(), estimate, whole.rows(), (definition.cost() + keeping) * SHARE_OF_DEFINITION + reading);
    }

    private static Estimate estimate(Plan operator, List<Outline> inputs) {
        if (operator instanceof Values(List<Attribute> output, List<List<Expr>> rows)) {
            return Estimate.byPosition(rows.size(), output, _ -> ColumnEstimate.ofDistinct(Math.max(1, rows.size())));
        }
        Estimate input = inputs.getFirst().estimate();
        return switch (operator) {
            case Filter filter -> FilterEstimates.of(input, filter.predicate());
            case Project project ->
                Estimate.byPosition(
                        input.rows(),
                        project.output(),
                        index -> input.of(project.assignments().get(index).value()));
            case Aggregate aggregate -> aggregated(aggregate, input);
            case Expand(var _, List<List<Expr>> projections, List<Attribute> output) ->
                Estimate.byPosition(
                        input.rows() * projections.size(),
                        output,
                        index -> stacked(Lists.map(projections, projection -> input.of(projection.get(index)))));
            case Union union -> united(union, inputs);
            case Recursion _ ->
                Estimate.byPosition(
                        input.rows() * RECURSION_GROWTH,
                        operator.output(),
                        _ -> ColumnEstimate.ofDistinct(Math.max(1, input.rows() * RECURSION_GROWTH)));
            case Sort _ -> input;
            case Generate generate -> GenerateEstimates.of(generate, input);
            case Window window -> WindowEstimates.of(window, input);
            case Limit limit ->
                input.resized(Math.clamp(input.rows() - (double) limit.offset(), 0, (double) limit.count()));
            case Values _, Scan _, Join _, Shared _, AnalysisPlan _ ->
                throw new IllegalArgumentException(
                        "cannot estimate " + operator.getClass().getSimpleName());
        };
    }

    private static Estimate aggregated(Aggregate aggregate, Estimate input) {
        List<Expr> keys = Lists.map(aggregate.keys(), Assignment::value);
        double groups = Math.min(input.rows(), input.groups(keys) * (aggregate.partial() ? PARTIAL_COPIES : 1));
        return Estimate.byPosition(groups, aggregate.output(), index -> {
            if (index < keys.size()) {
                return input.of(keys.get(index));
            }
            AggregateCall call = aggregate.calls().get(index - keys.size());
            return switch (call.function()) {
                case AggregateFunction.Basic.MIN, AggregateFunction.Basic.MAX, AggregateFunction.Basic.ANY_VALUE ->
                    input.of(call.arguments().getFirst());
                // Counts scatter around their mean.
                case AggregateFunction.Basic.COUNT ->
                    ColumnEstimate.ofDistinct(Math.min(groups, 4 * input.rows() / groups));
                default -> ColumnEstimate.ofDistinct(groups);
            };
        });
    }

    private static Estimate united(Union union, List<Outline> inputs) {
        double rows = StepOutline.total(inputs, input -> input.estimate().rows());
        return Estimate.byPosition(rows, union.output(), index -> {
            List<ColumnEstimate> columns = new ArrayList<>();
            for (int i = 0; i < inputs.size(); i++) {
                columns.add(inputs.get(i)
                        .estimate()
                        .of(union.inputs().get(i).output().get(index)));
            }
            return stacked(columns);
        });
    }

    /// Columns one after another are taken to share their values, unless they are constants.
    private static ColumnEstimate stacked(List<ColumnEstimate> columns) {
        ColumnEstimate largest = Collections.max(columns, Comparator.comparingDouble(ColumnEstimate::distinct));
        return largest.distinct() == 1 ? ColumnEstimate.ofDistinct(columns.size()) : largest;
    }

    private static double aggregationCost(Aggregate aggregate, Outline input, double groups) {
        double possible = 1;
        boolean indexable = true;
        for (Assignment key : aggregate.keys()) {
            ColumnEstimate column = input.estimate().of(key.value());
            possible *= column.range() == null ? column.domain() : Selectivity.span(column.range());
            indexable &= key.value() instanceof Attribute;
        }
        boolean inOrder = aggregate.keys().size() == 1
                && aggregate.keys().getFirst().value() instanceof Attribute key
                && input.ascendsBy(key);
        double grouping;
        if (aggregate.keys().isEmpty()) {
            grouping = 0;
        } else if (inOrder || (indexable && possible <= FEW_GROUPS)) {
            grouping = Costs.NEAR_PROBE;
        } else {
            grouping = Costs.hashedGrouping(groups)
                    + aggregate.keys().size()
                    - 1
                    + Costs.STRING_KEY
                            * Lists.filter(aggregate.keys(), key -> Costs.isDearKey(key.value(), input.estimate()))
                                    .size();
        }
        double perGroup = (aggregate.partial() ? 0 : Costs.MERGE_GROUP)
                + aggregate.output().size() * Costs.KEEP_COLUMN;
        return Costs.STAGE
                + input.rows() * (grouping + aggregate.calls().size() * Costs.EXPRESSION)
                + groups * perGroup;
    }
}
