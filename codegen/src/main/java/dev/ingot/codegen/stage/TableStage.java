package dev.ingot.codegen.stage;

import dev.ingot.codegen.pipeline.PipelineBuilder;
import dev.ingot.codegen.pipeline.PipelineGroup;
import dev.ingot.codegen.scan.TableInput;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableSource;
import java.util.List;

/// Rows kept as columns, by a sort, a limit, a recursion or a shared subplan.
///
/// @param columns the table's index for each column of the stage
public record TableStage(TableSource table, List<Integer> columns) implements Stage {
    public static TableStage of(TableSource table, int leadingColumns) {
        return new TableStage(table, Lists.indexes(leadingColumns));
    }

    @Override
    public long rows() {
        return table.statistics().rows();
    }

    @Override
    public PipelineBuilder scan(PipelineGroup group, String description, List<Attribute> output) {
        return TableInput.open(
                group, description, table, new ScanRequest(columns, List.of(), group.resources()), output);
    }
}
