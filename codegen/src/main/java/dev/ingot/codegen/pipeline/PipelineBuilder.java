package dev.ingot.codegen.pipeline;

import dev.ingot.codegen.code.Block;
import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.code.MethodBuilder;
import dev.ingot.codegen.code.Variable;
import dev.ingot.codegen.expression.ColumnReader;
import dev.ingot.codegen.expression.Columns;
import dev.ingot.codegen.expression.Row;
import dev.ingot.codegen.layout.RowField;
import dev.ingot.codegen.layout.RowFormat;
import dev.ingot.codegen.program.Program;
import dev.ingot.codegen.program.Workspace;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.codegen.value.Storage;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.vector.Encoding;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// A pipeline that operators are still adding steps to. An operator consumes it by adding steps and by binding the
/// attributes that it produces, and hands it on to its parent.
///
/// Positions belong to a *frame*. The source's batch is frame 0; a join that multiplies rows opens another, in which
/// each position knows the one that it came from. A value is read through that chain when it is needed.
public final class PipelineBuilder {
    /// Where statements go that fetch a source's column for the rows that are selected at that point.
    public record FetchPoint(Block block, Code selection, Code count) {}

    private record Position(int frame) {}

    private final Program program;
    private final Columns columns = new Columns();
    private final Source source;
    private final List<String> operators = new ArrayList<>();
    private final List<Code> parentPositions = new ArrayList<>();
    private final Code sourceFeed;
    private Segment segment;
    private int segments;
    private @Nullable FetchPoint fetchPoint;
    private long maxRows;
    private boolean waitsForEarlier;
    private boolean feedsSink = true;

    public <F extends Source.MorselFeed> PipelineBuilder(
            Program program, String description, Source source, Class<F> feedType, long maxRows) {
        this.program = program;
        this.source = source;
        this.maxRows = maxRows;
        operators.add(description);
        sourceFeed = feed(feedType, workspace -> feedType.cast(source.feed(workspace)));
        segment = new Segment(sourceFeed);
    }

    /// What is known of an expression's value in all of the pipelines that feed one sink.
    public static Shape shape(List<PipelineBuilder> pipelines, Expr value) {
        Shape shape = pipelines.getFirst().columns.shape(value);
        for (PipelineBuilder other : pipelines.subList(1, pipelines.size())) {
            shape = shape.merge(other.columns.shape(value)).unordered();
        }
        return shape;
    }

    public Source source() {
        return source;
    }

    public Program program() {
        return program;
    }

    public Columns columns() {
        return columns;
    }

    public Code sourceFeed() {
        return sourceFeed;
    }

    /// A number of rows that no more than reach this point.
    public long maxRows() {
        return maxRows;
    }

    /// Adds an operator to the pipeline's description.
    public void describe(String operator) {
        operators.add(operator);
    }

    public Step step(String name) {
        MethodBuilder method = program.code().method(name);
        batch().call(method);
        Step step = new Step(this, method);
        step.row().define(new Position(frame()), step.position());
        return step;
    }

    /// A block that runs once for a batch, if any of its rows are still selected.
    public Block batch() {
        Block block = segment.method.body().when(segment.count.isNotZero());
        if (segments == 1) {
            fetchPoint = new FetchPoint(block.when(Code.TRUE), segment.selection, segment.count);
        }
        return block;
    }

    public Code selection() {
        return segment.selection;
    }

    /// Whether the selection is known to be all of the batch, so that a row's index is its position.
    boolean selectsEveryRow() {
        return !source.isFiltered() && segment.selection.equals(sourceFeed.member("selection"));
    }

    public Code count() {
        return segment.count;
    }

    /// The buffer that a narrowed selection is written to. It may be the current selection itself.
    public Code survivors() {
        return segment.survivors;
    }

    /// Makes the first `count` of the [#survivors()] the selection.
    public void narrow(Block block, Code count) {
        block.assign(segment.count, count);
        segment.selection = segment.survivors;
    }

    /// Has the steps that `steps` adds see only some of the selected rows, and those after them all again. A column
    /// that they are the first to read is fetched for those rows alone, so no later step may read it.
    ///
    /// @param count is evaluated before `selection`, and must not be 0
    public void detour(Code count, Code selection, Runnable steps) {
        Code all = segment.selection;
        Variable allCount = program.code().field("all", int.class);
        Variable some = program.code().field("some", long.class);
        segment.method.body().assign(allCount, segment.count);
        Block block = batch();
        block.assign(segment.count, count);
        block.assign(some, selection);
        segment.selection = some;
        steps.run();
        segment.selection = all;
        segment.method.body().assign(segment.count, allCount);
    }

    public FetchPoint fetchPoint() {
        return Objects.requireNonNull(fetchPoint);
    }

    public int frame() {
        return parentPositions.size();
    }

    /// Whether each selected row is still one row of the source's batch.
    public boolean isFirstSegment() {
        return segments == 1;
    }

    /// The position in `frame` that the current row came from.
    public Code position(Row row, int frame) {
        return row.once(
                new Position(frame),
                "position",
                () -> Storage.integer(
                        Encoding.INT32,
                        row.invariant("parents", parentPositions.get(frame))
                                .element(position(row, frame + 1), Integer.BYTES)));
    }

    /// Makes each thread's feed for the next segment.
    public <F extends Feed> Code feed(Class<F> type, Function<Workspace, F> factory) {
        return program.object(type, workspace -> {
            F feed = factory.apply(workspace);
            workspace.get(PipelineWorker.class).addFeed(feed);
            return feed;
        });
    }

    /// Continues in a new segment, in which `feed` gives each row up to `factor` times.
    ///
    /// @param parents if the feed numbers its rows anew, the buffer with the position that each came from
    public void multiply(Code feed, long factor, @Nullable Code parents) {
        if (parents != null) {
            parentPositions.add(parents);
        }
        maxRows = maxRows > Long.MAX_VALUE / factor ? Long.MAX_VALUE : maxRows * factor;
        segment = new Segment(feed);
    }

    /// Stores values that `step` has computed, so that later steps read them instead of computing them again.
    public List<Attribute> remember(Step step, List<SqlValue> values) {
        RowFormat format = new RowFormat(0);
        List<RowField> fields = Lists.map(values, value -> format.add(value.shape()));
        int stride = format.payloadBytes();
        int frame = frame();
        Code buffer = program.batchBuffer(stride);
        Function<Row, Code> slot = row ->
                row.once(format, "slot", () -> row.invariant("computed", buffer).element(position(row, frame), stride));
        List<Attribute> remembered = new ArrayList<>();
        for (int i = 0; i < values.size(); i++) {
            RowField field = fields.get(i);
            field.write(step.row(), slot.apply(step.row()), values.get(i));
            remembered.add(columns.add(new ColumnReader(field.shape(), row -> field.read(row, slot.apply(row)))));
        }
        return remembered;
    }

    /// Holds this pipeline back until those that were made before it have finished.
    public void waitForEarlier() {
        waitsForEarlier = true;
    }

    /// Ends the pipeline here: it runs for what its steps do, and gives the sink nothing.
    public void discardRows() {
        feedsSink = false;
    }

    public Pipeline build() {
        segment.method
                .body()
                .run(program.object(PipelineWorker.class, workspace -> workspace.get(PipelineWorker.class))
                        .invoke("countRows", segment.count));
        return new Pipeline(String.join(" -> ", operators), source, program, waitsForEarlier, feedsSink);
    }

    /// The steps between one feed and the next.
    private final class Segment {
        final MethodBuilder method = program.code().entry("segment");
        final Variable count = program.code().field("selected", int.class);
        final Code survivors = program.batchBuffer(Integer.BYTES);
        Code selection;

        Segment(Code feed) {
            segments++;
            method.body().assign(count, feed.member("count"));
            selection = feed.member("selection");
        }
    }
}
