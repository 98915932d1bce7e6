package dev.ingot.codegen;

import dev.ingot.codegen.operator.Output;
import dev.ingot.codegen.pipeline.PipelineBuilder;
import dev.ingot.codegen.pipeline.PipelineGroup;
import dev.ingot.codegen.pipeline.PipelineRunner;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.planner.physical.Replanner;
import dev.ingot.planner.strategy.PhysicalPlanPrinter;
import dev.ingot.runtime.exec.Activity;
import dev.ingot.runtime.exec.Job;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.source.BatchSink;
import dev.ingot.runtime.vector.ColumnFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/// One run of a physical plan. Its memory comes from the resources' allocator, which the caller closes after this.
public final class QueryExecution implements AutoCloseable {
    private final PipelineRunner runner;
    private final StageRunner stages;
    private PhysicalPlan plan;

    public QueryExecution(PhysicalPlan plan, QueryResources resources, ClassCache cache, Replanner replanner) {
        this(plan, new PipelineRunner(resources, cache, false), replanner);
    }

    private QueryExecution(PhysicalPlan plan, PipelineRunner runner, Replanner replanner) {
        this.plan = plan;
        this.runner = runner;
        this.stages = new StageRunner(runner, replanner);
        PhysicalPlanPrinter.joinIds(plan).forEach(this::joinNumber);
    }

    /// The Java of every pipeline, without reading a row. Code that depends on what a stage turns out to hold is shown
    /// as it is for an empty one: a join, for example, as if its build side's keys were unique.
    public static String explainCodegen(PhysicalPlan plan, QueryResources resources) {
        try (QueryExecution dry =
                new QueryExecution(plan, new PipelineRunner(resources, new ClassCache(0), true), Replanner.NONE)) {
            dry.start(_ -> () -> _ -> {}).await();
            return dry.profile().stream()
                    .filter(pipeline -> !pipeline.source().isEmpty())
                    .map(pipeline -> "== Pipeline " + pipeline.number() + ": " + pipeline.description() + " ==\n"
                            + pipeline.source())
                    .collect(Collectors.joining("\n"));
        }
    }

    /// Has a join of the plan probe a build side that [SharedBuild#serves] it, and make none. Call it before the start.
    public void borrow(int joinId, SharedBuild shared) {
        stages.stages().borrowBuild(joinId, shared.build());
    }

    /// Runs every stage, then starts the pipelines that give the result. The caller works on the job by waiting for it.
    ///
    /// @param sinks makes the sink, given the formats of the plan's output
    public Job start(Function<List<ColumnFormat>, BatchSink> sinks) {
        List<Attribute> columns = plan.output();
        plan = stages.runStages(plan);
        PipelineGroup group = runner.newGroup();
        List<PipelineBuilder> pipelines = new Producer(stages.stages(), group).produce(plan);
        pipelines.forEach(pipeline -> pipeline.describe("Output"));
        Output output = Output.apply(pipelines, columns);
        BatchSink sink = sinks.apply(output.formats());
        return group.start(() -> output.lane(sink, group.resources()), plan.estimatedRows());
    }

    /// What each pipeline has done so far, in the order in which they started.
    public List<PipelineProfile> profile() {
        return runner.log().profile();
    }

    /// The plan as it ran, by stages.
    public StageProfile stageProfile() {
        return new StageProfiler(stages.stages())
                .profile("Result", "", plan, runner.latestRows(), runner.log().untakenNumbers());
    }

    /// What is being worked on. Any thread may ask.
    public Optional<Activity> activity() {
        return runner.log().activity();
    }

    /// What adaptive execution changed, in words.
    public List<String> decisions() {
        return stages.decisions();
    }

    /// The plan as it ran, with each stage under the [StageScan] that read it.
    public PhysicalPlan finalPlan() {
        return plan;
    }

    /// The number by which the profile names a join.
    public int joinNumber(int joinId) {
        return stages.stages().joinNumber(joinId);
    }

    /// Closes the sources. No thread may still be working on the job.
    @Override
    public void close() {
        runner.close();
    }
}
