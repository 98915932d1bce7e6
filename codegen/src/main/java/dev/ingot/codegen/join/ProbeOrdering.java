package dev.ingot.codegen.join;

import dev.ingot.codegen.layout.RowField;
import dev.ingot.codegen.layout.RowFormat;
import dev.ingot.codegen.pipeline.PipelineBuilder;
import dev.ingot.codegen.pipeline.PipelineGroup;
import dev.ingot.codegen.stage.RowStage;
import dev.ingot.codegen.stage.Stage;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.physical.JoinKey;
import dev.ingot.planner.physical.JoinStrategy;
import dev.ingot.planner.physical.PhysicalJoin;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.hash.HashJoinTable;
import dev.ingot.runtime.row.RowBytes;
import dev.ingot.runtime.row.RowPage;
import dev.ingot.runtime.row.RowPartitioner;
import dev.ingot.runtime.sort.RowSorter;
import java.util.List;

/// Brings a probe side into the order of its join's table: by partition for a partitioned hash join, so that each
/// part of the table is probed while it is in cache, and by key for a merge join.
public final class ProbeOrdering {
    private ProbeOrdering() {}

    /// Whether the probe side already comes in the order that its join needs.
    public static boolean isOrdered(PhysicalJoin join, JoinBuild build, List<PipelineBuilder> probes) {
        return join.strategy() == JoinStrategy.SORT_MERGE
                && build.words().isIdentity()
                && PipelineBuilder.shape(probes, join.keys().getFirst().probe()).ascending();
    }

    /// Runs the probe side's pipelines, and returns their rows in the new order.
    public static Stage run(PhysicalJoin join, JoinBuild build, PipelineGroup group, List<PipelineBuilder> probes) {
        List<Attribute> output = join.probe().output();
        RowFormat format = new RowFormat(RowBytes.KEY_WORD);
        List<RowField> fields = Lists.map(
                output,
                attribute -> format.add(PipelineBuilder.shape(probes, attribute).asStable()));
        int stride = format.stride();
        for (PipelineBuilder probe : probes) {
            probe.describe("Keep for " + build.name());
            RowWriter.apply(
                    probe,
                    build.words(),
                    Lists.map(join.keys(), JoinKey::probe),
                    stride,
                    JoinKinds.needsUnmatchedProbeRows(join.kind())
                            ? RowWriter.Unmatchable.SET_ASIDE
                            : RowWriter.Unmatchable.DROP,
                    (row, address) -> {
                        for (int i = 0; i < fields.size(); i++) {
                            fields.get(i).keep(row, address, row.evaluate(output.get(i)));
                        }
                    });
        }
        QueryResources resources = group.resources();
        double expected = join.probe().estimatedRows();
        List<RowWriter> lanes = group.run(() -> new RowWriter(resources.allocator(), stride), expected);
        List<RowPage> keyed = RowWriter.pages(lanes, RowWriter::keyed);
        List<RowPage> ordered = build.table() instanceof HashJoinTable table
                ? group.runner()
                        .finish(
                                "Partition for " + build.name(),
                                resources.allocator(),
                                () -> RowPartitioner.byHash(keyed, stride, table.partitionBits(), resources),
                                RowPage::countRows,
                                expected)
                : group.runner()
                        .finish(
                                "Sort for " + build.name(),
                                resources.allocator(),
                                () -> List.of(RowSorter.sort(keyed, stride, resources)),
                                RowPage::countRows,
                                expected);
        return new RowStage(
                Lists.concat(ordered, RowWriter.pages(lanes, RowWriter::unkeyed)), fields, resources.allocator());
    }
}
