package dev.ingot.codegen;

import dev.ingot.codegen.aggregate.Aggregation;
import dev.ingot.codegen.join.JoinBuild;
import dev.ingot.codegen.join.SpilledBuild;
import dev.ingot.codegen.pipeline.PipelineRunner;
import dev.ingot.codegen.stage.Breakers;
import dev.ingot.codegen.stage.CutoffPushdown;
import dev.ingot.codegen.stage.SpilledStage;
import dev.ingot.codegen.stage.Stage;
import dev.ingot.codegen.window.WindowStage;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.physical.HashAggregate;
import dev.ingot.planner.physical.JoinKey;
import dev.ingot.planner.physical.PhysicalJoin;
import dev.ingot.planner.physical.PhysicalLimit;
import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.planner.physical.PhysicalRecursion;
import dev.ingot.planner.physical.PhysicalSort;
import dev.ingot.planner.physical.PhysicalWindow;
import dev.ingot.planner.physical.Replanner;
import dev.ingot.planner.physical.SharedScan;
import dev.ingot.planner.physical.StageScan;
import dev.ingot.planner.plan.WorkingTable;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.partition.KeyPartitioning;
import dev.ingot.runtime.source.TableSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Runs a plan's stages one after another, and lets the replanner change what is left after each. A stage
/// that is refused its memory is dropped, and run again by the [Spiller].
final class StageRunner {
    /// What holds less than one in so many bytes of the limit is never moved out of memory.
    private static final int SMALL_FRACTION = 16;

    private final PipelineRunner runner;
    private final Replanner replanner;
    private final Stages stages;
    private final StageMaker maker;
    private final Spiller spiller;
    private final List<String> decisions = new ArrayList<>();

    /// The joins on whose probe side the search for the next stage is.
    private final Deque<Integer> probedJoins = new ArrayDeque<>();

    /// What cannot run yet, because it reads a recursion's next level.
    private final @Nullable TableReaders waiting;

    /// The plans whose stages are being run: the innermost shared subplan first, and last the query.
    private final Deque<PhysicalPlan> roots = new ArrayDeque<>();

    StageRunner(PipelineRunner runner, Replanner replanner) {
        this(runner, replanner, new Stages(), null, 0);
    }

    /// For a partition of rows that have been split `level` times.
    StageRunner(PipelineRunner runner, int level) {
        this(runner, Replanner.NONE, new Stages(), null, level);
    }

    /// For the step of a recursion, whose plan stays as it is. Given `unfilled`, it leaves the stages that read that.
    StageRunner(PipelineRunner runner, Stages stages, @Nullable WorkingTable unfilled) {
        this(runner, Replanner.NONE, stages, unfilled == null ? null : new TableReaders(unfilled), Spiller.LAST_LEVEL);
    }

    private StageRunner(
            PipelineRunner runner, Replanner replanner, Stages stages, @Nullable TableReaders waiting, int level) {
        this.runner = runner;
        this.replanner = replanner;
        this.stages = stages;
        this.waiting = waiting;
        maker = new StageMaker(runner, stages);
        spiller = new Spiller(maker, level);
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
            roots.push(plan);
            plan = runFirstStage(plan, finished);
            roots.pop();
            if (finished.isEmpty()) {
                return plan;
            }
            // The step of a recursion is not all that remains, and neither is a shared subplan.
            if (waiting == null && roots.isEmpty()) {
                stages.discardSharedUnreadBy(plan);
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
    @SuppressWarnings("ReferenceEquality") // a place in a plan is the very node
    private PhysicalPlan runFirstStage(PhysicalPlan node, List<StageScan> finished) {
        if (!finished.isEmpty()) {
            return node;
        }
        if (node instanceof PhysicalJoin join) {
            return runFirstStageOf(join, finished);
        }
        if (node instanceof PhysicalRecursion recursion) {
            return waits(node) ? node : recurse(recursion, finished);
        }
        if (node instanceof HashAggregate || node instanceof PhysicalWindow) {
            stages.noteAggregateBelow(probedJoins);
        }
        PhysicalPlan rest = node.mapChildren(child -> runFirstStage(child, finished));
        if (!finished.isEmpty()) {
            // A spilled stage may take in the operators above it.
            return finished.getFirst().origin() == node ? finished.getFirst() : rest;
        }
        if (waits(node)) {
            return rest;
        }
        return switch (node) {
            case HashAggregate aggregate ->
                attempt(node, aggregate.input(), (group, inputs) -> new Aggregation(aggregate, group, inputs).run())
                        .map(stage -> add(stage, node, finished))
                        .orElseGet(() -> add(spiller.aggregate(roots.getFirst(), aggregate), finished));
            case PhysicalWindow window ->
                attempt(node, window.input(), (group, inputs) -> new WindowStage(window, group, inputs))
                        .map(stage -> add(stage, node, finished))
                        .orElseGet(() -> add(spiller.window(roots.getFirst(), window), finished));
            case PhysicalSort sort -> add(sort(sort), node, finished);
            case PhysicalLimit limit ->
                add(maker.make(limit.input(), (group, inputs) -> Breakers.limit(limit, group, inputs)), node, finished);
            case SharedScan scan
            when !stages.hasRun(scan) -> {
                PhysicalPlan definition = runStages(scan.definition());
                stages.addShared(
                        scan,
                        new Stages.Shared(
                                share(scan, definition),
                                definition,
                                runner.log().takeNumbers()));
                yield node;
            }
            default -> node;
        };
    }

    private Stage sort(PhysicalSort sort) {
        CutoffPushdown pushed = CutoffPushdown.of(sort);
        return maker.make(pushed.input(), (group, inputs) -> Breakers.sort(sort, pushed.cutoff(), group, inputs));
    }

    private PhysicalPlan runFirstStageOf(PhysicalJoin join, List<StageScan> finished) {
        PhysicalPlan build = runFirstStage(join.build(), finished);
        if (finished.isEmpty() && !waits(join.isBuildReusable() ? join.build() : join) && !index(join)) {
            build = add(keepBuildSide(join, build), build, finished);
        }
        probedJoins.push(join.id());
        PhysicalPlan probe = runFirstStage(join.probe(), finished);
        probedJoins.pop();
        Optional<SpilledBuild> spilled = stages.spilledBuild(join.id());
        return finished.isEmpty() && spilled.isPresent()
                ? add(spiller.join(roots.getFirst(), join, spilled.get().stage()), finished)
                : join.withChildren(List.of(probe, build));
    }

    private Stage keepBuildSide(PhysicalJoin join, PhysicalPlan build) {
        // Rows that were written for this join are here only because there was no room to index them.
        Optional<Stage> kept = written(join).isPresent()
                ? Optional.empty()
                : attempt(
                        join,
                        build,
                        (group, inputs) -> new JoinBuild(join, stages.joinNumber(join.id()), group, inputs));
        return kept.orElseGet(() -> spiller.buildSide(join, build));
    }

    private TableSource share(SharedScan scan, PhysicalPlan definition) {
        List<Attribute> output = definition.output();
        Optional<TableSource> kept =
                attempt(scan, definition, (group, inputs) -> Breakers.store(scan.definition(), group, inputs));
        if (kept.isPresent() && mayKeep(scan, kept.get(), 0)) {
            return kept.get();
        }
        PhysicalPlan rows = kept.isPresent() ? SpilledStage.scanOf(kept.get(), output) : definition;
        SpilledStage spilled = maker.spill(rows, output, KeyPartitioning.NONE, true);
        kept.filter(_ -> !HeldAddresses.mayBeStates(output, definition)).ifPresent(stages::discard);
        decisions.add("shared subplan " + scan.id() + " spilled: "
                + Spiller.written(spilled.memory().spilledBytes()));
        return spilled.table();
    }

    /// Whether something that stays while other stages run, and needs `more` bytes yet, leaves those room to work in.
    private boolean mayKeep(PhysicalPlan node, Object made, long more) {
        Allocator memory = runner.resources().allocator();
        long bytes = stages.heldBytes(made) + more;
        return memory.hasRoomFor(more + bytes / 3)
                || bytes < memory.limit() / SMALL_FRACTION
                || !memory.canSpill()
                || !spiller.canSpill(node);
    }

    private PhysicalPlan recurse(PhysicalRecursion recursion, List<StageScan> finished) {
        PhysicalPlan anchor = runFirstStage(recursion.anchor(), finished);
        if (!finished.isEmpty()) {
            return recursion.withChildren(List.of(anchor, recursion.step()));
        }
        return add(new RecursionRunner(recursion, runner, stages).run(), recursion, finished);
    }

    private boolean waits(PhysicalPlan node) {
        return waiting != null && waiting.include(node);
    }

    /// Readies the join's build side if that has been written for it, so that scans on its probe side get its keys.
    private boolean index(PhysicalJoin join) {
        if (stages.build(join.id()).isPresent()) {
            return true;
        }
        if (join.build() instanceof StageScan scan
                && stages.get(scan) instanceof SpilledStage spilled
                && spiller.canSpill(join)
                && spilled.keys().equals(Lists.map(join.keys(), JoinKey::build))) {
            stages.addSpilledBuild(
                    join.id(), new SpilledBuild(spilled, ExpectedSizes.rowsRead(join.probe()), runner.resources()));
            return true;
        }
        Optional<JoinBuild> fitting =
                written(join).filter(build -> build.indexBytes() == 0 || mayKeep(join, build, build.indexBytes()));
        fitting.ifPresent(build -> {
            build.index(ExpectedSizes.rowsRead(join.probe()));
            stages.addBuild(join.id(), build);
        });
        return fitting.isPresent();
    }

    private Optional<JoinBuild> written(PhysicalJoin join) {
        return join.build() instanceof StageScan scan
                        && stages.get(scan) instanceof JoinBuild build
                        && build.serves(join)
                ? Optional.of(build)
                : Optional.empty();
    }

    /// Makes the stage of `node` in memory, unless it does not fit and can spill.
    private <T> Optional<T> attempt(PhysicalPlan node, PhysicalPlan input, StageMaker.Sink<T> sink) {
        return spiller.canSpill(node) ? maker.attempt(input, sink) : Optional.of(maker.make(input, sink));
    }

    private StageScan add(Stage stage, PhysicalPlan origin, List<StageScan> finished) {
        finished.add(stages.add(stage, origin, origin.output(), runner.log().takeNumbers()));
        return finished.getFirst();
    }

    private StageScan add(Spiller.Result spilled, List<StageScan> finished) {
        finished.add(stages.add(
                spilled.stage(),
                spilled.origin(),
                spilled.output(),
                runner.log().takeNumbers()));
        decisions.add("stage " + finished.getFirst().stage() + " spilled: " + spilled.summary());
        return finished.getFirst();
    }
}
