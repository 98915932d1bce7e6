package dev.ingot.codegen.stage;

import dev.ingot.codegen.pipeline.PipelineBuilder;
import dev.ingot.codegen.pipeline.PipelineGroup;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.physical.PhysicalScan;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.partition.KeyPartitioning;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.store.SpilledTable;
import java.util.List;

/// Rows in a spilling store. Whoever reads them copies their strings, so releasing them frees everything.
///
/// @param values what each of the table's columns holds
public record SpilledStage(
        SpilledTable table, List<? extends Expr> values, KeyPartitioning partitioning, Allocator memory)
        implements Stage {

    @Override
    public long rows() {
        return table.rows();
    }

    /// The values by which the rows are partitioned.
    public List<Expr> keys() {
        return Lists.map(partitioning.keys(), values::get);
    }

    /// A column for a value that is stored: the value itself if it is a column, or else one that no plan has.
    ///
    /// @param side tells apart the stages that one plan reads: 0 or 1
    public Attribute columnFor(Expr value, int side) {
        return value instanceof Attribute attribute
                ? attribute
                : new Attribute(Integer.MIN_VALUE + 2 * values.indexOf(value) + side, "", value.type());
    }

    /// A scan of one partition, which gives the [#columnFor] each value.
    public PhysicalScan partition(int partition, int side) {
        return scanOf(table.partition(partition), Lists.map(values, value -> columnFor(value, side)));
    }

    /// A scan of all of a table's columns.
    public static PhysicalScan scanOf(TableSource table, List<Attribute> output) {
        return new PhysicalScan(
                "kept rows", table, Lists.indexes(output.size()), output, List.of(), Literal.TRUE, List.of(), (double)
                        table.statistics().rows());
    }

    @Override
    public PipelineBuilder scan(PipelineGroup group, String description, List<Attribute> output) {
        return new TableStage(table, Lists.map(output, values::indexOf)).scan(group, description, output);
    }

    @Override
    public void release() {
        memory.close();
    }
}
