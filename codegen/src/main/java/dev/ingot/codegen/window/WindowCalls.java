package dev.ingot.codegen.window;

import dev.ingot.codegen.aggregate.FrameAggregates;
import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.expression.ColumnReader;
import dev.ingot.codegen.expression.Columns;
import dev.ingot.codegen.expression.Row;
import dev.ingot.codegen.layout.RowValue;
import dev.ingot.codegen.pipeline.PipelineBuilder;
import dev.ingot.codegen.pipeline.PipelineGroup;
import dev.ingot.codegen.program.Workspace;
import dev.ingot.codegen.scan.RowInput;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.codegen.value.Storage;
import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.Frame;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.WindowCall;
import dev.ingot.planner.physical.HashAggregate;
import dev.ingot.planner.physical.PhysicalWindow;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.window.FrameEdge;
import dev.ingot.runtime.window.Partitions;
import dev.ingot.runtime.window.Rankings;
import dev.ingot.runtime.window.RowPicker;
import dev.ingot.runtime.window.WindowFunction;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/// Binds the results of a window's calls in the pipeline that scans its rows.
final class WindowCalls {
    /// What aggregates must have in common to be computed together.
    private record Folding(Frame frame, FrameAggregates.Method method) {}

    private final WindowStage stage;
    private final Partitions partitions;
    private final PipelineBuilder pipeline;
    private final PipelineGroup group;
    private final Map<Attribute, RowValue> inputs;
    private final List<Function<Workspace, WindowFunction>> functions = new ArrayList<>();

    WindowCalls(WindowStage stage, PipelineBuilder pipeline, PipelineGroup group, Map<Attribute, RowValue> inputs) {
        this.stage = stage;
        this.partitions = stage.partitions();
        this.pipeline = pipeline;
        this.group = group;
        this.inputs = inputs;
    }

    void bind(PhysicalWindow node) {
        pipeline.describe("Window functions");
        Code batch = pipeline.program()
                .object(
                        WindowBatch.class,
                        workspace -> new WindowBatch(
                                partitions, Lists.map(functions, function -> function.apply(workspace)), workspace));
        pipeline.batch().run(batch.invoke("compute", pipeline.sourceFeed().member("first"), pipeline.count()));
        Map<Folding, List<AggregateCall>> folds = new LinkedHashMap<>();
        for (WindowCall call : node.calls()) {
            switch (call) {
                case WindowCall.Ranking ranking -> bindRanking(ranking);
                case WindowCall.Pick pick -> bindPick(pick);
                case WindowCall.Fold fold -> {
                    AggregateCall framed = FrameAggregates.suitedTo(fold.frame(), fold.call());
                    folds.computeIfAbsent(
                                    new Folding(fold.frame(), FrameAggregates.Method.of(framed)),
                                    _ -> new ArrayList<>())
                            .add(framed);
                }
            }
        }
        folds.forEach((folding, calls) ->
                bindFolds(folding.frame(), new HashAggregate(node.input(), List.of(), calls, false, 1)));
    }

    private void bindRanking(WindowCall.Ranking ranking) {
        WindowFunction function = switch (ranking.function()) {
            case ROW_NUMBER -> Rankings.rowNumber();
            case RANK -> Rankings.rank(partitions.peers());
            case DENSE_RANK -> Rankings.denseRank(partitions.peers());
            case PERCENT_RANK -> Rankings.percentRank(partitions.peers());
            case CUME_DIST -> Rankings.cumulativeDistribution(partitions.peers());
            case NTILE -> Rankings.ntile(ranking.buckets());
        };
        Function<Row, Code> slot = add(_ -> function);
        DataType type = ranking.target().type();
        long greatest = Math.max(1, ranking.function().counts() ? stage.rows() : ranking.buckets());
        Shape shape = type.isFloating() ? Shape.of(type) : Shape.integer(type, new Range(1, greatest));
        Encoding encoding = type.isFloating() ? Encoding.FLOAT64 : Encoding.INT64;
        pipeline.columns()
                .bind(
                        ranking.target(),
                        new ColumnReader(
                                shape, row -> Storage.load(row.block(), encoding, slot.apply(row), shape, Code.FALSE)));
    }

    private void bindPick(WindowCall.Pick pick) {
        Expr candidates = pick.candidates();
        RowPicker picker = new RowPicker(
                edge(pick.frame().start()),
                edge(pick.frame().end()),
                pick.position(),
                candidates.equals(Literal.TRUE) ? null : partitions.whereTrue(stage.columnOf(candidates)));
        Function<Row, Code> picked = address(add(_ -> picker));
        RowValue field = stage.field(pick.value());
        Columns columns = pipeline.columns();
        // The value may be loaded before it is known to be wanted, so the current row stands in for a missing one.
        Attribute value = columns.add(new ColumnReader(field.shape(), row -> {
            Code address = picked.apply(row);
            return field.read(
                    row, row.block().let("picked", address.isZero().choose(RowInput.address(pipeline, row), address)));
        }));
        Attribute found = columns.add(new ColumnReader(
                Shape.of(Primitive.BOOLEAN),
                row -> SqlValue.ofBoolean(Code.FALSE, picked.apply(row).isNotZero())));
        columns.bind(pick.target(), Exprs.choose(found, value, pick.otherwise()));
    }

    private void bindFolds(Frame frame, HashAggregate aggregate) {
        FrameAggregates aggregates = new FrameAggregates(aggregate, pipeline, inputs, partitions, group);
        Function<QueryResources, WindowFunction> function =
                aggregates.over(edge(frame.start()), edge(frame.end()), frame.maxRows(), stage.resources());
        Function<Row, Code> state = address(add(workspace -> function.apply(workspace.resources())));
        for (int i = 0; i < aggregate.calls().size(); i++) {
            RowValue result = aggregates.result(i);
            pipeline.columns()
                    .bind(
                            aggregate.calls().get(i).target(),
                            new ColumnReader(result.shape(), row -> result.read(row, state.apply(row))));
        }
    }

    private FrameEdge edge(Frame.Edge edge) {
        return switch (edge) {
            case Frame.Rows(long offset) -> new FrameEdge.Rows(offset);
            case Frame.Peers _ -> new FrameEdge.Peers(partitions.peers());
            case Frame.Value(Expr base, BigInteger delta) -> partitions.valueEdge(stage.columnOf(base), delta);
        };
    }

    /// Has each thread compute a function, and gives the address of a row's word.
    private Function<Row, Code> add(Function<Workspace, WindowFunction> function) {
        int index = functions.size();
        functions.add(function);
        Code words = pipeline.program()
                .number(workspace -> workspace.get(WindowBatch.class).words(index));
        return row -> row.invariant("words", words).element(pipeline.position(row, 0), Long.BYTES);
    }

    private static Function<Row, Code> address(Function<Row, Code> slot) {
        return row -> row.once(slot, "address", () -> Storage.word(slot.apply(row)));
    }
}
