package dev.ingot.codegen;

import dev.ingot.codegen.aggregate.Aggregation;
import dev.ingot.codegen.join.JoinBuild;
import dev.ingot.codegen.pipeline.PipelineBuilder;
import dev.ingot.codegen.pipeline.PipelineGroup;
import dev.ingot.codegen.pipeline.PipelineRunner;
import dev.ingot.codegen.stage.Breakers;
import dev.ingot.codegen.stage.Stage;
import dev.ingot.codegen.window.WindowStage;
import dev.ingot.planner.physical.HashAggregate;
import dev.ingot.planner.physical.PhysicalJoin;
import dev.ingot.planner.physical.PhysicalLimit;
import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.planner.physical.PhysicalRecursion;
import dev.ingot.planner.physical.PhysicalScan;
import dev.ingot.planner.physical.PhysicalSort;
import dev.ingot.planner.physical.PhysicalWindow;
import dev.ingot.planner.physical.Replanner;
import dev.ingot.planner.physical.SharedScan;
import dev.ingot.planner.physical.StageScan;
import dev.ingot.planner.plan.WorkingTable;
import dev.ingot.runtime.source.TableSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/// Runs a plan's stages one after another, and lets the replanner change what is left after each.
final class StageRunner {
    private final PipelineRunner runner;
    private final Replanner replanner;
    private final Stages stages;
    private final List<String> decisions = new ArrayList<>();

    /// The joins on whose probe side the search for the next stage is.
    private final Deque<Integer> probedJoins = new ArrayDeque<>();

    /// What cannot run yet, because it reads a recursion's next level.
    private final @Nullable TableReaders waiting;

    StageRunner(PipelineRunner runner, Replanner replanner) {
        this(runner, replanner, new Stages(), null);
    }

    /// For the step of a recursion, whose plan stays as it is. Given `unfilled`, it leaves the stages that read that.
    StageRunner(PipelineRunner runner, Stages stages, @Nullable WorkingTable unfilled) {
        this(runner, Replanner.NONE, stages, unfilled == null ? null : new TableReaders(unfilled));
    }

    private StageRunner(PipelineRunner runner, Replanner replanner, Stages stages, @Nullable TableReaders waiting) {
        this.runner = runner;
        this.replanner = replanner;
        this.stages = stages;
        this.waiting = waiting;
    }

    Stages stages() {
        return stages;
    }

    List<String> decisions() {
        return List.copyOf(decisions);
    }

    /// Runs stages until only streaming operators are left, and returns those.
    PhysicalPlan runStages(PhysicalPlan initial) {
        PhysicalPlan plan = initial;
        while (true) {
            List<StageScan> finished = new ArrayList<>();
            plan = runFirstStage(plan, finished);
            if (finished.isEmpty()) {
                return plan;
            }
            // A stage that only copied another has nothing new to tell.
            if (!(finished.getFirst().origin() instanceof StageScan)) {
                Optional<Replanner.Replanned> replanned = replanner.replan(plan, finished.getFirst());
                if (replanned.isPresent()) {
                    stages.forgetJoins(plan);
                    decisions.add(replanned.get().decision());
                    plan = replanned.get().plan();
                }
            }
        }
    }

    /// Runs the stage under `node` that comes first, adds it to `finished`, and returns `node` with it replaced.
    private PhysicalPlan runFirstStage(PhysicalPlan node, List<StageScan> finished) {
        if (!finished.isEmpty()) {
            return node;
        }
        if (node instanceof PhysicalJoin join) {
            PhysicalPlan build = runFirstStage(join.build(), finished);
            if (finished.isEmpty() && !waits(join.isBuildReusable() ? join.build() : join) && !index(join)) {
                build = run(
                        build,
                        build,
                        finished,
                        (group, inputs) -> new JoinBuild(join, stages.joinNumber(join.id()), group, inputs));
            }
            probedJoins.push(join.id());
            PhysicalPlan probe = runFirstStage(join.probe(), finished);
            probedJoins.pop();
            return join.withChildren(List.of(probe, build));
        }
        if (node instanceof PhysicalRecursion recursion) {
            return waits(node) ? node : recurse(recursion, finished);
        }
        if (node instanceof HashAggregate || node instanceof PhysicalWindow) {
            stages.noteAggregateBelow(probedJoins);
        }
        PhysicalPlan rest = node.mapChildren(child -> runFirstStage(child, finished));
        if (!finished.isEmpty() || waits(node)) {
            return rest;
        }
        return switch (node) {
            case HashAggregate aggregate ->
                run(
                        node,
                        aggregate.input(),
                        finished,
                        (group, inputs) -> new Aggregation(aggregate, group, inputs).run());
            case PhysicalWindow window ->
                run(node, window.input(), finished, (group, inputs) -> new WindowStage(window, group, inputs));
            case PhysicalSort sort ->
                run(node, sort.input(), finished, (group, inputs) -> Breakers.sort(sort, group, inputs));
            case PhysicalLimit limit ->
                run(node, limit.input(), finished, (group, inputs) -> Breakers.limit(limit, group, inputs));
            case SharedScan scan
            when !stages.hasRun(scan) -> {
                PhysicalPlan definition = runStages(scan.definition());
                TableSource rows =
                        produce(definition, (group, inputs) -> Breakers.store(scan.definition(), group, inputs));
                stages.addShared(scan, new Stages.Shared(rows, definition, runner.takeNumbers()));
                yield node;
            }
            default -> node;
        };
    }

    private PhysicalPlan recurse(PhysicalRecursion recursion, List<StageScan> finished) {
        PhysicalPlan anchor = runFirstStage(recursion.anchor(), finished);
        if (!finished.isEmpty()) {
            return recursion.withChildren(List.of(anchor, recursion.step()));
        }
        finished.add(stages.add(new RecursionRunner(recursion, runner, stages).run(), recursion, runner.takeNumbers()));
        return finished.getFirst();
    }

    private boolean waits(PhysicalPlan node) {
        return waiting != null && waiting.include(node);
    }

    /// Indexes the join's build side if that has been written for it, so that scans on its probe side get its keys.
    private boolean index(PhysicalJoin join) {
        if (!(join.build() instanceof StageScan scan
                && stages.get(scan) instanceof JoinBuild build
                && build.serves(join))) {
            return false;
        }
        if (stages.build(join.id()).isEmpty()) {
            build.index(rowsRead(join.probe()));
            stages.addBuild(join.id(), build);
        }
        return true;
    }

    private StageScan run(
            PhysicalPlan origin,
            PhysicalPlan input,
            List<StageScan> finished,
            BiFunction<PipelineGroup, List<PipelineBuilder>, Stage> sink) {
        finished.add(stages.add(produce(input, sink), origin, runner.takeNumbers()));
        return finished.getFirst();
    }

    private <T> T produce(PhysicalPlan input, BiFunction<PipelineGroup, List<PipelineBuilder>, T> sink) {
        PipelineGroup group = runner.newGroup();
        Producer producer = new Producer(stages, group);
        T result = sink.apply(group, producer.produce(input));
        producer.releaseInputs();
        return result;
    }

    /// The most rows that any one operator under `plan` is expected to handle.
    private static long rowsRead(PhysicalPlan plan) {
        long rows =
                plan instanceof PhysicalScan scan ? scan.source().statistics().rows() : (long) plan.estimatedRows();
        for (PhysicalPlan child : plan.children()) {
            rows = Math.max(rows, rowsRead(child));
        }
        return rows;
    }
}
