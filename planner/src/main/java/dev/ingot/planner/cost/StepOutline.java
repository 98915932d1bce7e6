package dev.ingot.planner.cost;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.AnalysisPlan;
import dev.ingot.planner.plan.Expand;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Generate;
import dev.ingot.planner.plan.Join;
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
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/// Any operator but a scan or a join. Its rows and its own cost fall in step with its inputs' rows.
public final class StepOutline extends Outline {
    private final Plan operator;
    private final List<Outline> inputs;
    private final double ownCost;

    StepOutline(Plan operator, List<Outline> inputs, Estimate estimate, double rows, double ownCost) {
        super(estimate, rows, ownCost + total(inputs, Outline::cost));
        this.operator = operator;
        this.inputs = inputs;
        this.ownCost = ownCost;
    }

    /// What is done to [#inputs()], which stand in for its own children.
    public Plan operator() {
        return operator;
    }

    public List<Outline> inputs() {
        return inputs;
    }

    static double total(List<Outline> outlines, ToDoubleFunction<Outline> measure) {
        double total = 0;
        for (Outline outline : outlines) {
            total += measure.applyAsDouble(outline);
        }
        return total;
    }

    @Override
    int width() {
        return switch (operator) {
            case Filter _, Sort _, Limit _ -> inputs.getFirst().width();
            case Project project -> project.assignments().size();
            case Aggregate aggregate ->
                aggregate.keys().size() + aggregate.calls().size();
            default -> operator.output().size();
        };
    }

    @Override
    boolean ascendsBy(Attribute column) {
        Attribute source = operator instanceof Filter || operator instanceof Project ? sourceOf(column, 0) : null;
        return source != null && inputs.getFirst().ascendsBy(source);
    }

    @Override
    Outline filtered(KeyFilter filter) {
        List<Outline> reduced = new ArrayList<>(inputs.size());
        for (int i = 0; i < inputs.size(); i++) {
            Attribute source = sourceOf(filter.column(), i);
            Outline input = inputs.get(i);
            reduced.add(
                    source == null ? input : input.filtered(filter.on(source).past(canFail())));
        }
        if (reduced.equals(inputs)) {
            return this;
        }
        double share = total(reduced, Outline::rows) / Math.max(Double.MIN_NORMAL, total(inputs, Outline::rows));
        return new StepOutline(operator, reduced, estimate(), rows() * share, ownCost * share);
    }

    private boolean canFail() {
        return Lists.any(Plans.expressions(operator), Expr::canFail);
    }

    /// The column of an input that gives `column` its values, if dropping input rows by it changes no other rows.
    private @Nullable Attribute sourceOf(Attribute column, int input) {
        return switch (operator) {
            case Filter _, Sort _ -> column;
            case Generate generate -> generate.generator().output().contains(column) ? null : column;
            case Window window -> window.partitionColumns().contains(column) ? column : null;
            case Project project -> sourceOf(column, project.assignments());
            case Aggregate aggregate -> sourceOf(column, aggregate.keys());
            case Union union -> {
                int index = union.output().indexOf(column);
                yield index < 0 ? null : union.inputs().get(input).output().get(index);
            }
            case Expand expand -> sourceOf(expand.output().indexOf(column), expand);
            case Limit _, Shared _, Values _, Scan _, Join _, Recursion _, AnalysisPlan _ -> null;
        };
    }

    private static @Nullable Attribute sourceOf(Attribute column, List<Assignment> assignments) {
        for (Assignment assignment : assignments) {
            if (assignment.target().equals(column)) {
                return Widening.column(assignment.value());
            }
        }
        return null;
    }

    /// Projections that give NULL do not count, since the filter drops their rows anyway.
    private static @Nullable Attribute sourceOf(int index, Expand expand) {
        if (index < 0) {
            return null;
        }
        Set<Expr> values = new HashSet<>(Lists.map(expand.projections(), projection -> projection.get(index)));
        values.remove(Literal.nullOf(expand.output().get(index).type()));
        return values.size() == 1 ? Widening.column(values.iterator().next()) : null;
    }
}
