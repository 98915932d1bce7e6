package dev.ingot.codegen.scan;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.expression.ColumnReader;
import dev.ingot.codegen.expression.Row;
import dev.ingot.codegen.layout.RowValue;
import dev.ingot.codegen.pipeline.PipelineBuilder;
import dev.ingot.codegen.pipeline.PipelineGroup;
import dev.ingot.codegen.pipeline.Source;
import dev.ingot.codegen.program.Workspace;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.row.RowPage;
import dev.ingot.runtime.vector.Selections;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/// A pipeline's source when that is pages of rows.
public final class RowInput implements Source {
    private static final int MORSELS_PER_THREAD = 4;

    private final List<List<RowPage>> morsels;

    private RowInput(List<List<RowPage>> morsels) {
        this.morsels = morsels;
    }

    /// Starts a pipeline that reads `values` from each row.
    public static PipelineBuilder open(
            PipelineGroup group, String description, List<RowPage> pages, Map<Attribute, ? extends RowValue> values) {
        return open(group, description, pages, values, RowPage.SLICE_ROWS);
    }

    /// The same, in morsels of at most `mostRows`.
    public static PipelineBuilder open(
            PipelineGroup group,
            String description,
            List<RowPage> pages,
            Map<Attribute, ? extends RowValue> values,
            long mostRows) {
        QueryResources resources = group.resources();
        long rows = RowPage.countRows(pages);
        long morselRows = Math.clamp(
                rows / ((long) MORSELS_PER_THREAD * resources.threads()), resources.batchRows(), RowPage.SLICE_ROWS);
        RowInput input = new RowInput(RowPage.shares(pages, Math.min(morselRows, mostRows)));
        PipelineBuilder pipeline = group.open(description, input, PageFeed.class, rows);
        values.forEach((attribute, value) -> pipeline.columns()
                .bind(attribute, new ColumnReader(value.shape(), row -> value.read(row, address(pipeline, row)))));
        return pipeline;
    }

    /// Where the current row lies, in a pipeline that starts with rows.
    public static Code address(PipelineBuilder pipeline, Row row) {
        Code feed = pipeline.sourceFeed();
        return row.once(
                RowInput.class,
                "row",
                () -> row.invariant("first", feed.member("first"))
                        .plus(pipeline.position(row, 0).times(row.invariant("stride", feed.member("stride")))));
    }

    @Override
    public int morselCount() {
        return morsels.size();
    }

    @Override
    public MorselFeed feed(Workspace workspace) {
        return new PageFeed(morsels, workspace.resources().batchRows());
    }

    /// One thread's batches: runs of adjacent rows.
    public static final class PageFeed extends MorselFeed {
        public long first;
        public long stride;

        private final List<List<RowPage>> morsels;
        private final int batchRows;
        private Iterator<RowPage> pages = Collections.emptyIterator();
        private long rowsLeft;

        private PageFeed(List<List<RowPage>> morsels, int batchRows) {
            this.morsels = morsels;
            this.batchRows = batchRows;
            selection = Selections.IDENTITY;
        }

        @Override
        public void open(int morsel) {
            pages = morsels.get(morsel).iterator();
            rowsLeft = 0;
        }

        @Override
        public boolean advance() {
            first += count * stride;
            if (rowsLeft == 0) {
                if (!pages.hasNext()) {
                    return false;
                }
                RowPage page = pages.next();
                first = page.address();
                stride = page.stride();
                rowsLeft = page.rows();
            }
            count = (int) Math.min(batchRows, rowsLeft);
            rowsLeft -= count;
            return true;
        }
    }
}
