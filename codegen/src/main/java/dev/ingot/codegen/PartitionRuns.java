package dev.ingot.codegen;

import dev.ingot.codegen.operator.Output;
import dev.ingot.codegen.pipeline.PipelineGroup;
import dev.ingot.codegen.pipeline.PipelineRunner;
import dev.ingot.codegen.stage.SpilledStage;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.planner.physical.PhysicalProject;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.partition.KeyPartitioning;
import dev.ingot.runtime.store.SpilledTable;
import dev.ingot.runtime.store.SpillingStore;
import dev.ingot.runtime.vector.ColumnFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Runs a plan for each partition of some spilled rows, and collects what they all give in a spilling store.
///
/// Partitions are the work of one thread each, which needs no merge and no wait. Those too large for that, in memory
/// or in time, come first and have all threads.
final class PartitionRuns {
    /// A partition with this share of the rows is one key's, near enough, and no hash splits that.
    private static final double HOT_SHARE = 15.0 / 16;

    private final List<SpilledStage> inputs;
    private final SpilledStage kept;
    private final List<Attribute> output;
    private final QueryResources resources;
    private final ClassCache cache;
    private final @Nullable Allocator lasting;
    private final SpillingStore results;

    /// @param inputs of which the first is the one that the plans keep in memory
    /// @param lasting where to run, if what the plans allocate has to outlast their rows
    PartitionRuns(
            List<SpilledStage> inputs,
            List<Attribute> output,
            QueryResources resources,
            ClassCache cache,
            @Nullable Allocator lasting) {
        this.inputs = inputs;
        this.kept = inputs.getFirst();
        this.output = output;
        this.resources = resources;
        this.cache = cache;
        this.lasting = lasting;
        results = new SpillingStore(
                Lists.map(output, column -> ColumnFormat.plain(column.type())), KeyPartitioning.NONE, false, resources);
    }

    SpilledTable run(IntFunction<PhysicalPlan> plans) {
        Map<Boolean, List<Integer>> byWidth = IntStream.range(
                        0, kept.partitioning().partitions())
                .boxed()
                .collect(Collectors.partitioningBy(this::suitsOneThread));
        for (int partition : Objects.requireNonNull(byWidth.get(false))) {
            run(plans.apply(partition), partition, resources);
        }
        List<Integer> small = Objects.requireNonNull(byWidth.get(true));
        resources.forEach(
                small.size(), index -> run(plans.apply(small.get(index)), small.get(index), resources.alone()));
        return results.finish();
    }

    private boolean suitsOneThread(int partition) {
        long rows = 0;
        long allRows = 0;
        for (SpilledStage input : inputs) {
            rows += input.table().partition(partition).rows();
            allRows += input.rows();
        }
        int threads = resources.threads();
        return rows <= allRows / threads / 2
                && keptBytes(partition) * threads
                        <= (double) resources.allocator().room();
    }

    private void run(PhysicalPlan plan, int partition, QueryResources threads) {
        Allocator scratch = (lasting == null ? resources.allocator() : lasting).child();
        try (PipelineRunner runner = new PipelineRunner(threads.withAllocator(scratch), cache, false)) {
            StageRunner stages = new StageRunner(
                    runner, maySplit(partition) ? kept.partitioning().level() + 1 : Spiller.LAST_LEVEL);
            PhysicalPlan rest = stages.runStages(
                    new PhysicalProject(plan, Lists.map(output, Assignment::identity), plan.estimatedRows()));
            PipelineGroup group = runner.newGroup();
            Producer producer = new Producer(stages.stages(), group);
            Output rows = Output.apply(producer.produce(rest), output);
            rows.runInto(results, group, rest.estimatedRows());
            producer.releaseInputs();
        }
        if (lasting == null) {
            scratch.close();
        }
    }

    /// Splitting again is no use to one key's rows, nor to rows so few that something else must have taken the memory.
    private boolean maySplit(int partition) {
        return (double) kept.table().partition(partition).rows() <= HOT_SHARE * (double) kept.rows()
                && keptBytes(partition) * Spiller.PARTITION_FRACTION
                        > (double) resources.allocator().limit();
    }

    private double keptBytes(int partition) {
        return (double) kept.table().partition(partition).bytes() + ExpectedSizes.bytes(kept.partition(partition, 0));
    }
}
