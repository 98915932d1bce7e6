package dev.ingot.codegen;

import dev.ingot.codegen.operator.Output;
import dev.ingot.codegen.pipeline.PipelineBuilder;
import dev.ingot.codegen.pipeline.PipelineGroup;
import dev.ingot.codegen.pipeline.PipelineRunner;
import dev.ingot.codegen.stage.Stage;
import dev.ingot.codegen.stage.TableStage;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.physical.PhysicalFilter;
import dev.ingot.planner.physical.PhysicalJoin;
import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.planner.physical.PhysicalProject;
import dev.ingot.planner.physical.PhysicalRecursion;
import dev.ingot.planner.physical.PhysicalScan;
import dev.ingot.planner.plan.RecursionLimits;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.store.LevelStore;
import java.util.List;

/// Runs a recursion. The stages of the step that do not depend on the working table, such as the hash table of a
/// graph's edges, run once. The rest run at each level, in memory that goes when the level ends; since every level has
/// the same formats, they find their classes in the cache. If the rest is one pipeline, it goes on from one small level
/// to the next without stopping.
final class RecursionRunner {
    private final PhysicalRecursion recursion;
    private final PipelineRunner runner;
    private final Stages outer;
    private final QueryResources resources;
    private final LevelStore store;
    private final boolean dry;

    /// The anchor's stages must have run.
    RecursionRunner(PhysicalRecursion recursion, PipelineRunner runner, Stages stages) {
        this.recursion = recursion;
        this.runner = runner;
        this.outer = stages;
        PipelineGroup group = runner.newGroup();
        this.resources = group.resources();
        this.dry = group.isDry();
        RecursionLimits limits = recursion.limits();
        long enough = Math.min(limits.rows(), limits.wanted());
        this.store = new LevelStore(Lists.map(recursion.output(), Attribute::type), enough, resources);
    }

    Stage run() {
        runLevel(recursion.anchor(), runner, outer);
        TableSource rows = runner.finish(
                "Recursion", resources.allocator(), this::recurse, TableSource::maxRows, recursion.estimatedRows());
        return TableStage.of(rows, recursion.output().size());
    }

    private TableSource recurse() {
        if (endLevel() || dry) {
            PhysicalPlan step = new StageRunner(runner, outer, recursion.table()).runStages(recursion.step());
            // The query's profile shows the pipelines of this first round only.
            runStep(step, runner);
            while (endLevel()) {
                try (Allocator scratch = resources.allocator().child();
                        PipelineRunner once =
                                new PipelineRunner(resources.withAllocator(scratch), runner.cache(), false)) {
                    runStep(step, once);
                }
            }
        }
        return store.all();
    }

    private void runStep(PhysicalPlan step, PipelineRunner pipelines) {
        Stages stages =
                outer.forLevel(recursion.table(), streams(step) ? store.following(this::endLevel) : store.latest());
        runLevel(new StageRunner(pipelines, stages, null).runStages(step), pipelines, stages);
    }

    /// Whether it is one pipeline from the working table, in which each batch reaches the end before the next is read.
    private boolean streams(PhysicalPlan plan) {
        return switch (plan) {
            case PhysicalScan scan -> scan.source().equals(recursion.table());
            case PhysicalFilter _, PhysicalProject _ -> streams(plan.children().getFirst());
            case PhysicalJoin join ->
                outer.build(join.id()).isPresent() && !join.strategy().keepsProbeSide() && streams(join.probe());
            default -> false;
        };
    }

    private void runLevel(PhysicalPlan streaming, PipelineRunner pipelines, Stages stages) {
        PipelineGroup group = pipelines.newGroup();
        Producer producer = new Producer(stages, group);
        List<PipelineBuilder> inputs = producer.produce(streaming);
        inputs.forEach(pipeline -> pipeline.describe("Level"));
        Output output = Output.apply(inputs, streaming.output());
        output.runInto(store, group, streaming.estimatedRows());
        producer.releaseInputs();
    }

    /// Ends a level, and says whether another is to follow.
    private boolean endLevel() {
        RecursionLimits limits = recursion.limits();
        resources.cancellation().check();
        if (!store.endLevel()) {
            return false;
        }
        if (store.levels() > limits.levels()) {
            throw tooLong(limits.levels() + " levels")
                    .withHint("raise recursion_level_limit, or write MAX RECURSION LEVEL n after the CTE's columns");
        }
        if (store.rows() >= limits.rows()) {
            throw tooLong(limits.rows() + " rows").withHint("raise recursion_row_limit, or read the CTE under a LIMIT");
        }
        return store.rows() < limits.wanted();
    }

    private static QueryException tooLong(String limit) {
        return new QueryException(RecursionLimits.INVALID_RECURSION, "a recursive CTE did not end within " + limit);
    }
}
