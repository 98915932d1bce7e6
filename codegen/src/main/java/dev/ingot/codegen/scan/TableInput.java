package dev.ingot.codegen.scan;

import dev.ingot.codegen.code.Block;
import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.code.Variable;
import dev.ingot.codegen.expression.ColumnReader;
import dev.ingot.codegen.expression.Row;
import dev.ingot.codegen.pipeline.PipelineBuilder;
import dev.ingot.codegen.pipeline.PipelineGroup;
import dev.ingot.codegen.pipeline.Source;
import dev.ingot.codegen.program.Workspace;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.codegen.value.Storage;
import dev.ingot.codegen.value.Support;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.runtime.filter.ScanFilter;
import dev.ingot.runtime.scan.FilteredScan;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.Encoding;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// A pipeline's source when that is a [TableSource]. Precompiled kernels apply its filters, and each column is
/// fetched just before the first step that reads it, for the rows that are still selected then.
public final class TableInput implements Source {
    /// Where generated code finds a column of the current batch.
    ///
    /// @param validity 0 if no selected row is NULL
    /// @param bytes what [Encoding#OFFSETS] count from
    public record Vector(Code values, int width, Code validity, Code bytes) {}

    private final TableSource table;
    private final ScanRequest request;
    private final @Nullable FilteredScan scan;
    private final Map<Attribute, VectorReader> columns = new HashMap<>();

    private TableInput(TableSource table, ScanRequest request, boolean dry) {
        this.table = table;
        this.request = request;
        this.scan = dry ? null : new FilteredScan(table, request);
    }

    /// Starts a pipeline in which `output` names the request's columns.
    public static PipelineBuilder open(
            PipelineGroup group, String description, TableSource table, ScanRequest request, List<Attribute> output) {
        TableInput input = new TableInput(table, request, group.isDry());
        PipelineBuilder pipeline = group.open(description, input, TableFeed.class, table.maxRows());
        for (int column = 0; column < output.size(); column++) {
            ColumnFormat format = input.format(column);
            Shape shape = filtered(Shape.of(format), column, request.filters());
            VectorReader reader = new VectorReader(pipeline, column, format, shape);
            input.columns.put(output.get(column), reader);
            pipeline.columns().bind(output.get(column), new ColumnReader(shape, reader));
        }
        return pipeline;
    }

    /// What the filters add to the guarantees. Their bounds are used only where the source has none, since code that
    /// depends on them may have to be compiled again for other literals.
    private static Shape filtered(Shape stored, int column, List<ScanFilter> filters) {
        Shape shape = stored;
        for (ScanFilter filter : filters) {
            if (filter instanceof ScanFilter.InRange(int tested, Range range, boolean negated)
                    && tested == column
                    && !negated) {
                shape = (stored.isUnbounded() ? shape.within(range) : shape).with(Shape.Nulls.NEVER);
            }
        }
        return shape;
    }

    /// Which of the scan's columns an attribute is, if any.
    public Optional<Integer> columnOf(Attribute attribute) {
        return Optional.ofNullable(columns.get(attribute)).map(reader -> reader.column);
    }

    /// One of the scan's columns, which is fetched before the current step unless an earlier one has read it.
    public Vector vector(Attribute attribute) {
        return Objects.requireNonNull(columns.get(attribute)).vector();
    }

    public ColumnFormat format(int column) {
        return table.format(request.columns().get(column));
    }

    @Override
    public int morselCount() {
        return scan == null ? 0 : scan.morselCount();
    }

    @Override
    public boolean isFiltered() {
        return !request.filters().isEmpty();
    }

    @Override
    public MorselFeed feed(Workspace workspace) {
        return new TableFeed(Objects.requireNonNull(scan).cursor());
    }

    @Override
    public void close() {
        if (scan != null) {
            scan.close();
        }
    }

    private static final class VectorReader implements Function<Row, SqlValue> {
        private final PipelineBuilder pipeline;
        private final int column;
        private final ColumnFormat format;
        private final Shape shape;
        private @Nullable Vector fetched;

        VectorReader(PipelineBuilder pipeline, int column, ColumnFormat format, Shape shape) {
            this.shape = shape;
            this.pipeline = pipeline;
            this.column = column;
            this.format = format;
        }

        @Override
        public SqlValue apply(Row row) {
            Vector buffers = vector();
            Code position = pipeline.position(row, 0);
            Code isNull = shape.nullable()
                    ? Code.call(Support.class, "isNull", row.invariant("validity", buffers.validity()), position)
                    : Code.FALSE;
            return Storage.load(
                    row.block(),
                    format.encoding(),
                    row.invariant("values", buffers.values()),
                    row.invariant("bytes", buffers.bytes()),
                    position,
                    shape,
                    isNull);
        }

        Vector vector() {
            if (fetched == null) {
                fetched = fetch(pipeline.fetchPoint());
            }
            return fetched;
        }

        private Vector fetch(PipelineBuilder.FetchPoint point) {
            Code vector = point.block()
                    .let(
                            "vector",
                            pipeline.sourceFeed()
                                    .invoke("column", Code.ofInt(column), point.selection(), point.count()));
            return new Vector(
                    save(point.block(), vector, "values", true),
                    format.encoding().width(),
                    save(point.block(), vector, "validity", shape.nullable()),
                    save(point.block(), vector, "bytes", format.encoding() == Encoding.OFFSETS));
        }

        private Code save(Block block, Code vector, String buffer, boolean needed) {
            if (!needed) {
                return Code.ofLong(0);
            }
            Variable field = pipeline.program().code().field(buffer, long.class);
            block.assign(field, vector.invoke(buffer));
            return field;
        }
    }
}
