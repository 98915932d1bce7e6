package dev.ingot.codegen.operator;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.expression.Row;
import dev.ingot.codegen.pipeline.Lane;
import dev.ingot.codegen.pipeline.PipelineBuilder;
import dev.ingot.codegen.pipeline.PipelineGroup;
import dev.ingot.codegen.pipeline.Step;
import dev.ingot.codegen.program.Workspace;
import dev.ingot.codegen.scan.TableInput;
import dev.ingot.codegen.value.Form;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.codegen.value.Storage;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.source.BatchSink;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Guarantees;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// Ends pipelines in a [BatchSink]: a result, a table, a sort or a store.
public final class Output {
    private final List<ColumnFormat> formats;

    private Output(List<ColumnFormat> formats) {
        this.formats = formats;
    }

    /// Adds the last step to each pipeline, which writes `values` for each row.
    public static Output apply(List<PipelineBuilder> pipelines, List<? extends Expr> values) {
        Optional<Output> forwarded = pipelines.size() == 1 ? forward(pipelines.getFirst(), values) : Optional.empty();
        if (forwarded.isPresent()) {
            return forwarded.get();
        }
        List<Shape> shapes = Lists.map(values, value -> PipelineBuilder.shape(pipelines, value));
        Output output = new Output(Lists.map(shapes, Output::format));
        pipelines.forEach(pipeline -> output.write(pipeline, values, shapes));
        return output;
    }

    public List<ColumnFormat> formats() {
        return formats;
    }

    /// Runs the group's pipelines to their end.
    public void runInto(BatchSink sink, PipelineGroup group, double estimatedRows) {
        group.run(() -> lane(sink, group.resources()), estimatedRows);
    }

    public OutputLane lane(BatchSink sink, QueryResources resources) {
        return new OutputLane(sink, formats, resources);
    }

    /// Columns of the source itself need no generated loop: precompiled code gathers them, or hands them on whole.
    private static Optional<Output> forward(PipelineBuilder pipeline, List<? extends Expr> values) {
        if (!(pipeline.source() instanceof TableInput input) || !pipeline.isFirstSegment()) {
            return Optional.empty();
        }
        int[] columns = new int[values.size()];
        List<ColumnFormat> formats = new ArrayList<>();
        for (int i = 0; i < columns.length; i++) {
            Optional<Integer> column =
                    values.get(i) instanceof Attribute attribute ? input.columnOf(attribute) : Optional.empty();
            if (column.isEmpty()) {
                return Optional.empty();
            }
            columns[i] = column.get();
            ColumnFormat format = input.format(columns[i]);
            formats.add(
                    format.encoding() == Encoding.OFFSETS
                            ? new ColumnFormat(format.type(), Encoding.VIEWS, null, format.guarantees())
                            : format);
        }
        pipeline.batch()
                .run(laneOf(pipeline)
                        .invoke(
                                "forward",
                                pipeline.sourceFeed(),
                                pipeline.program().constant(int[].class, columns),
                                pipeline.selection(),
                                pipeline.count()));
        return Optional.of(new Output(formats));
    }

    private void write(PipelineBuilder pipeline, List<? extends Expr> values, List<Shape> shapes) {
        Step step = pipeline.step("output");
        Row row = step.row();
        for (int i = 0; i < values.size(); i++) {
            int column = i;
            Encoding encoding = formats.get(column).encoding();
            SqlValue value = row.evaluate(values.get(column), shapes.get(column));
            Code buffer =
                    pipeline.program().number(workspace -> laneOf(workspace).values(column));
            Storage.store(row.block(), encoding, step.denseSlot(buffer, encoding.width()), value);
            if (!value.isNull().equals(Code.FALSE)) {
                Code validity = row.invariant(
                        "validity",
                        pipeline.program().number(workspace -> laneOf(workspace).validity(column)));
                row.block().when(value.isNull()).run(Code.call(Bitmaps.class, "clear", validity, step.index()));
            }
        }
        step.after().run(laneOf(pipeline).invoke("flush", step.count()));
    }

    private static ColumnFormat format(Shape shape) {
        Encoding plain = Encoding.plain(shape.type());
        Encoding encoding = switch (shape.form()) {
            case CODE -> shape.narrowestEncoding();
            case INTEGER -> plain == Encoding.INT128 ? Encoding.INT64 : plain;
            default -> plain;
        };
        Range range = shape.form() == Form.INTEGER ? shape.range() : null;
        return new ColumnFormat(
                shape.type(),
                encoding,
                shape.dictionary(),
                new Guarantees(shape.nullable(), range, false, shape.ascending(), shape.stable()));
    }

    private static Code laneOf(PipelineBuilder pipeline) {
        return pipeline.program().object(OutputLane.class, Output::laneOf);
    }

    private static OutputLane laneOf(Workspace workspace) {
        return (OutputLane) workspace.get(Lane.class);
    }
}
