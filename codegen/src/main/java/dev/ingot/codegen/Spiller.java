package dev.ingot.codegen;

import dev.ingot.codegen.pipeline.PipelineRunner;
import dev.ingot.codegen.stage.SpilledStage;
import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.HigherOrder;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Substitution;
import dev.ingot.planner.physical.HashAggregate;
import dev.ingot.planner.physical.JoinKey;
import dev.ingot.planner.physical.PhysicalJoin;
import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.planner.physical.PhysicalProject;
import dev.ingot.planner.physical.PhysicalScan;
import dev.ingot.planner.physical.PhysicalWindow;
import dev.ingot.planner.physical.SharedScan;
import dev.ingot.planner.strategy.KeptColumns;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.partition.KeyPartitioning;
import dev.ingot.runtime.store.SpilledTable;
import dev.ingot.runtime.store.SpillingStore;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/// Runs an operator that does not fit in memory one hash partition at a time. Each partition is a small query of its
/// own, over the operators that run in memory, and is split again by another hash if it is still too large.
final class Spiller {
    /// The level from which nothing is split any more.
    static final int LAST_LEVEL = 4;

    private static final int USUAL_PARTITIONS = 32;
    private static final long PARTITIONS_PER_THREAD = 4;
    private static final int FEWEST_PARTITIONS = 4;
    private static final int MOST_PARTITIONS = 256;

    /// A partition should need one in so many bytes of the limit.
    static final int PARTITION_FRACTION = 16;

    /// What a spilled operator left, and the part of the plan that this stands for.
    record Result(SpilledStage stage, PhysicalPlan origin, List<Attribute> output, String summary) {}

    private final StageMaker maker;
    private final PipelineRunner runner;
    private final int level;

    /// @param level how many times the rows have been partitioned already
    Spiller(StageMaker maker, int level) {
        this.maker = maker;
        this.runner = maker.runner();
        this.level = level;
    }

    /// Whether a stage that is refused its memory can be run in another way.
    boolean canSpill(PhysicalPlan node) {
        return level < LAST_LEVEL
                && switch (node) {
                    case HashAggregate aggregate -> !aggregate.keys().isEmpty();
                    case PhysicalJoin join -> !join.keys().isEmpty() && !KeptOrder.mustOutlast(join);
                    case PhysicalWindow window ->
                        !window.spec().partition().isEmpty() && Lists.all(window.expressions(), Expr::isDeterministic);
                    default -> node instanceof SharedScan;
                };
    }

    /// @param root the plan of which the aggregate is a part
    Result aggregate(PhysicalPlan root, HashAggregate origin) {
        HashAggregate node = withFailuresInlined(origin);
        List<Expr> keys = Lists.map(node.keys(), Assignment::value);
        Set<Expr> values = new LinkedHashSet<>();
        for (AggregateCall call : node.calls()) {
            for (Expr operand : call.operands()) {
                values.addAll(operand.references());
                withRowValues(operand, value -> {
                    values.add(value);
                    return value;
                });
            }
        }
        SpilledStage rows = partition(node.input(), values, keys, bitsFor(node), false);
        List<Assignment> storedKeys = Lists.map(node.keys(), key -> key.map(value -> rows.columnFor(value, 0)));
        List<AggregateCall> calls = Lists.map(
                node.calls(), call -> call.map(operand -> withRowValues(operand, value -> rows.columnFor(value, 0))));
        double groups = node.estimatedRows() / rows.partitioning().partitions();
        return byPartitions(root, origin, "Aggregate", List.of(rows), partition -> {
            PhysicalScan scan = rows.partition(partition, 0);
            return new HashAggregate(scan, storedKeys, calls, node.partial(), Math.min(groups, scan.estimatedRows()));
        });
    }

    /// In memory a projected value is computed only for rows whose call needs it. Stored, it could fail on others.
    private static HashAggregate withFailuresInlined(HashAggregate node) {
        if (!(node.input() instanceof PhysicalProject project)) {
            return node;
        }
        List<Expr> values = Lists.map(project.assignments(), Assignment::value);
        if (!Lists.any(values, Expr::canFail) || !Lists.all(values, Expr::isDeterministic)) {
            return node;
        }
        Substitution inline = Substitution.of(project.assignments());
        return new HashAggregate(
                project.input(),
                Lists.map(node.keys(), key -> key.map(inline)),
                Lists.map(node.calls(), call -> call.map(inline)),
                node.partial(),
                node.estimatedRows());
    }

    Result window(PhysicalPlan root, PhysicalWindow node) {
        // Rows that tie keep the order of a sort below, as they do in memory. A partition may be of such rows.
        boolean ordered = level > 0 || KeptOrder.isSorted(node.input());
        SpilledStage rows =
                partition(node.input(), node.input().output(), node.spec().partition(), bitsFor(node), ordered);
        return byPartitions(root, node, "Window", List.of(rows), partition -> {
            PhysicalScan scan = rows.partition(partition, 0);
            PhysicalPlan input = new PhysicalProject(
                    scan, Lists.map(node.input().output(), Assignment::identity), scan.estimatedRows());
            return new PhysicalWindow(input, node.spec(), node.calls(), node.limit(), scan.estimatedRows());
        });
    }

    SpilledStage buildSide(PhysicalJoin join, PhysicalPlan build) {
        return partition(build, build.output(), Lists.map(join.keys(), JoinKey::build), bitsFor(build), false);
    }

    /// Partitions the probe side as `build` is, and joins each pair of partitions.
    Result join(PhysicalPlan root, PhysicalJoin join, SpilledStage build) {
        Set<Attribute> read = new HashSet<>(KeptColumns.readOf(root, join));
        read.addAll(join.residual().references());
        SpilledStage probe = partition(
                join.probe(),
                Lists.filter(join.probe().output(), read::contains),
                Lists.map(join.keys(), JoinKey::probe),
                build.partitioning().bits(),
                false);
        return byPartitions(root, join, "Join", List.of(build, probe), new JoinParts(join, probe, build)::plan);
    }

    private SpilledStage partition(
            PhysicalPlan input, Collection<? extends Expr> kept, List<Expr> keys, int bits, boolean ordered) {
        List<Expr> values =
                Stream.<Expr>concat(kept.stream(), keys.stream()).distinct().toList();
        return maker.spill(input, values, new KeyPartitioning(Lists.map(keys, values::indexOf), bits, level), ordered);
    }

    /// Runs `part` for each partition in place of `node`, along with its [Followers], and frees `inputs`.
    private Result byPartitions(
            PhysicalPlan root,
            PhysicalPlan node,
            String name,
            List<SpilledStage> inputs,
            IntFunction<PhysicalPlan> part) {
        PhysicalPlan top = Followers.top(root, node);
        List<Attribute> output = Lists.filter(top.output(), KeptColumns.readOf(root, top)::contains);
        QueryResources resources =
                runner.resources().withAllocator(runner.resources().allocator().child());
        // What states point at has to outlast their partition, and this stage too.
        Allocator lasting =
                HeldAddresses.mayBeStates(output, top) ? runner.resources().allocator() : null;
        PartitionRuns runs = new PartitionRuns(inputs, output, resources, runner.cache(), lasting);
        int partitions = inputs.getFirst().partitioning().partitions();
        SpilledTable table = runner.finish(
                name + " by partitions",
                resources.allocator(),
                () -> runs.run(partition -> Followers.over(top, node, part.apply(partition))),
                SpilledTable::rows,
                top.estimatedRows());
        long spilled = resources.allocator().spilledBytes();
        for (SpilledStage input : inputs) {
            spilled += input.memory().spilledBytes();
            input.release();
        }
        return new Result(
                new SpilledStage(table, output, KeyPartitioning.NONE, resources.allocator()),
                top,
                output,
                name.toLowerCase(Locale.ROOT) + " in " + partitions + " partitions, " + written(spilled));
    }

    static String written(long bytes) {
        return String.format(Locale.ROOT, "%,.1f MB written", bytes / (double) (1 << 20));
    }

    /// Estimates are least to be trusted when a stage has just proved too large, so they only ever add partitions.
    private int bitsFor(PhysicalPlan kept) {
        QueryResources resources = runner.resources();
        double wanted = ExpectedSizes.bytes(kept)
                * PARTITION_FRACTION
                / (double) resources.allocator().limit();
        long partitions = Math.min(
                Math.clamp(
                        Math.max((long) wanted, PARTITIONS_PER_THREAD * resources.threads()),
                        USUAL_PARTITIONS,
                        MOST_PARTITIONS),
                Math.max(SpillingStore.affordablePartitions(resources), FEWEST_PARTITIONS));
        return Long.numberOfTrailingZeros(Long.highestOneBit(partitions));
    }

    /// Rewrites the calls that depend only on a row's place in the input, such as its number for `first`. They are
    /// computed before the rows are partitioned, while they still have that place.
    private static Expr withRowValues(Expr expr, UnaryOperator<Expr> rewrite) {
        if (expr instanceof HigherOrder || expr.isDeterministic()) {
            return expr;
        }
        return expr instanceof Call && Lists.all(expr.children(), Literal.class::isInstance) && !expr.canFail()
                ? rewrite.apply(expr)
                : expr.mapChildren(child -> withRowValues(child, rewrite));
    }
}
