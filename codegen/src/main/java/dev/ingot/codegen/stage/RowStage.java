package dev.ingot.codegen.stage;

import dev.ingot.codegen.layout.RowValue;
import dev.ingot.codegen.pipeline.PipelineBuilder;
import dev.ingot.codegen.pipeline.PipelineGroup;
import dev.ingot.codegen.scan.RowInput;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.row.RowPage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Rows kept in pages, by an aggregate or a side of a join. Their strings lie elsewhere and outlast `memory`.
///
/// @param weight how many plain rows' work it is to read one, as for a group whose values are still to be sorted
public record RowStage(List<RowPage> pages, List<? extends RowValue> columns, Allocator memory, long weight)
        implements Stage {
    public RowStage(List<RowPage> pages, List<? extends RowValue> columns, Allocator memory) {
        this(pages, columns, memory, 1);
    }

    @Override
    public long rows() {
        return RowPage.countRows(pages);
    }

    @Override
    public PipelineBuilder scan(PipelineGroup group, String description, List<Attribute> output) {
        Map<Attribute, RowValue> values = new HashMap<>();
        for (int i = 0; i < output.size(); i++) {
            values.put(output.get(i), columns.get(i));
        }
        return RowInput.open(group, description, pages, values, Math.ceilDiv(RowPage.SLICE_ROWS, weight));
    }

    @Override
    public void release() {
        memory.close();
    }
}
