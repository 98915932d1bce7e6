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
public record RowStage(List<RowPage> pages, List<? extends RowValue> columns, Allocator memory) implements Stage {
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
        return RowInput.open(group, description, pages, values);
    }

    @Override
    public void release() {
        memory.close();
    }
}
