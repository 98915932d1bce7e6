package dev.ingot.codegen.window;

import dev.ingot.codegen.layout.RowValue;
import dev.ingot.codegen.operator.Output;
import dev.ingot.codegen.pipeline.PipelineBuilder;
import dev.ingot.codegen.pipeline.PipelineGroup;
import dev.ingot.codegen.scan.RowInput;
import dev.ingot.codegen.stage.Stage;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.SortOrder;
import dev.ingot.planner.expr.WindowCall;
import dev.ingot.planner.physical.PhysicalWindow;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.sort.RowLayout;
import dev.ingot.runtime.sort.SortKey;
import dev.ingot.runtime.sort.Sorter;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.window.Partitions;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/// The sorted rows of a window, which give the results of its calls as they are scanned.
public final class WindowStage implements Stage {
    private final PhysicalWindow node;
    private final List<Expr> stored;
    private final RowLayout layout;
    private final Partitions partitions;
    private final QueryResources resources;

    /// Runs the pipelines of the window's input.
    public WindowStage(PhysicalWindow node, PipelineGroup group, List<PipelineBuilder> inputs) {
        this.node = node;
        this.resources =
                group.resources().withAllocator(group.resources().allocator().child());
        List<SortOrder> orders = Lists.map(
                Lists.concat(
                        Lists.map(node.spec().partition(), key -> new SortOrder(key, true, true)),
                        node.spec().order()),
                // Maps have no order, but a correlated subquery may partition by one, and equal maps have equal bytes.
                order -> NestedType.holdsMap(order.key().type())
                                && node.spec().partition().contains(order.key())
                        ? order
                        : order.flattened());
        stored = storedValues(node, orders);
        List<SortKey> keys = Lists.map(
                orders, order -> new SortKey(stored.indexOf(order.key()), order.ascending(), order.nullsFirst()));
        inputs.forEach(pipeline -> pipeline.describe("Window"));
        Output output = Output.apply(inputs, stored);
        PhysicalWindow.RankLimit limit = node.limit();
        Sorter sorter = new Sorter(
                output.formats(),
                keys,
                limit == null
                        ? null
                        : new Sorter.RankLimit(
                                node.spec().partition().size(),
                                limit.count(),
                                limit.function() == WindowCall.Rank.DENSE_RANK),
                group.resources());
        output.runInto(sorter, group, node.input().estimatedRows());
        layout = sorter.layout();
        partitions = group.runner()
                .finish(
                        "Sort for window",
                        group.resources().allocator(),
                        () -> new Partitions(
                                sorter.finishAsRows(resources.allocator()),
                                layout,
                                keys,
                                node.spec().partition().size(),
                                resources),
                        sorted -> sorted.rows().rows(),
                        node.estimatedRows());
    }

    @Override
    public long rows() {
        return partitions.rows().rows();
    }

    @Override
    public PipelineBuilder scan(PipelineGroup group, String description, List<Attribute> output) {
        Map<Attribute, RowValue> columns = new HashMap<>();
        node.input().output().forEach(column -> columns.put(column, field(column)));
        PipelineBuilder pipeline = RowInput.open(group, description, List.of(partitions.rows()), columns);
        new WindowCalls(this, pipeline, group, columns).bind(node);
        return pipeline;
    }

    /// Strings stay, since later stages may point at them.
    @Override
    public void release() {
        resources.allocator().close();
    }

    Partitions partitions() {
        return partitions;
    }

    /// The query's resources, with memory that lasts as long as the rows.
    QueryResources resources() {
        return resources;
    }

    int columnOf(Expr value) {
        return stored.indexOf(value);
    }

    RowValue field(Expr value) {
        return SortedField.of(layout, columnOf(value));
    }

    /// The input's columns, and whatever precompiled code reads or another row picks.
    private static List<Expr> storedValues(PhysicalWindow node, List<SortOrder> orders) {
        Set<Expr> values = new LinkedHashSet<>(node.input().output());
        UnaryOperator<Expr> store = value -> {
            values.add(value);
            return value;
        };
        orders.forEach(order -> values.add(order.key()));
        for (WindowCall call : node.calls()) {
            if (call instanceof WindowCall.Fold fold) {
                fold.frame().map(store);
            } else if (call instanceof WindowCall.Pick pick) {
                pick.frame().map(store);
                values.add(pick.value());
                if (!pick.candidates().equals(Literal.TRUE)) {
                    values.add(pick.candidates());
                }
            }
        }
        return List.copyOf(values);
    }
}
