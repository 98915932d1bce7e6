package dev.ingot.planner.plan;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Frame;
import dev.ingot.planner.expr.WindowCall;
import dev.ingot.planner.expr.WindowSpec;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import java.util.List;
import java.util.function.UnaryOperator;

/// Gives each row once, in any order, with the results of the calls after its own columns.
/// Its expressions are deterministic, so they may be evaluated for a row any number of times.
public record Window(Plan input, WindowSpec spec, List<WindowCall> calls) implements Plan {
    public List<Attribute> targets() {
        return Lists.map(calls, WindowCall::target);
    }

    public List<WindowCall.Fold> folds() {
        return Lists.map(Lists.filter(calls, WindowCall.Fold.class::isInstance), WindowCall.Fold.class::cast);
    }

    /// Whether every call is an aggregate of a whole partition, in no order.
    public boolean aggregatesPartitions() {
        return spec.order().isEmpty()
                && Lists.all(
                        calls,
                        call -> call instanceof WindowCall.Fold fold
                                && fold.frame().equals(Frame.PARTITION));
    }

    /// The columns by which rows can be dropped beforehand, since whole partitions go with them. A floating-point key
    /// does not count: its partition holds both zeros.
    public List<Attribute> partitionColumns() {
        return Lists.map(
                Lists.filter(
                        spec.partition(),
                        key -> key instanceof Attribute && !NestedType.contains(key.type(), DataType::isFloating)),
                Attribute.class::cast);
    }

    public Window withCalls(List<WindowCall> others) {
        return new Window(input, spec, others);
    }

    @Override
    public List<Attribute> output() {
        return Lists.concat(input.output(), targets());
    }

    @Override
    public List<Plan> children() {
        return List.of(input);
    }

    @Override
    public Plan withChildren(List<Plan> children) {
        return new Window(children.getFirst(), spec, calls);
    }

    @Override
    public Window mapExpressions(UnaryOperator<Expr> rewrite) {
        return new Window(input, spec.map(rewrite), Lists.map(calls, call -> call.map(rewrite)));
    }
}
