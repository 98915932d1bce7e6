package dev.ingot.codegen.pipeline;

import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.exec.Job;
import dev.ingot.runtime.exec.QueryResources;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;

/// The pipelines that feed one sink, as they are being built, in the order in which they will run.
public final class PipelineGroup implements AutoCloseable {
    private final PipelineRunner runner;
    private final QueryResources resources;
    private final List<PipelineBuilder> builders = new ArrayList<>();
    private final List<Source> sources = new ArrayList<>();

    PipelineGroup(PipelineRunner runner, QueryResources resources) {
        this.runner = runner;
        this.resources = resources;
    }

    /// The query's resources, with an allocator for the sink's rows that can be closed once they have been read.
    public QueryResources resources() {
        return resources;
    }

    public PipelineRunner runner() {
        return runner;
    }

    /// Whether code is only being generated, in which case sources give no rows.
    public boolean isDry() {
        return runner.isDry();
    }

    public <F extends Source.MorselFeed> PipelineBuilder open(
            String description, Source source, Class<F> feedType, long maxRows) {
        sources.add(source);
        PipelineBuilder builder = new PipelineBuilder(runner.newProgram(), description, source, feedType, maxRows);
        builders.add(builder);
        return builder;
    }

    /// Takes over the pipelines of a group that turns out to need no sink of its own.
    public void adopt(PipelineGroup other) {
        builders.addAll(other.builders);
        sources.addAll(other.sources);
        other.sources.clear();
    }

    /// Starts the pipelines. `lanes` makes each thread's end of the sink.
    public Job start(Supplier<? extends Lane> lanes, double estimatedRows) {
        return runner.start(Lists.map(builders, PipelineBuilder::build), lanes, estimatedRows, resources);
    }

    /// Runs the pipelines to their end, and returns the lanes that were used.
    public <L extends Lane> List<L> run(Supplier<L> lanes, double estimatedRows) {
        List<L> used = new CopyOnWriteArrayList<>();
        start(
                        () -> {
                            L lane = lanes.get();
                            used.add(lane);
                            return lane;
                        },
                        estimatedRows)
                .await();
        close();
        return used;
    }

    /// Closes the sources.
    @Override
    public void close() {
        sources.forEach(Source::close);
        sources.clear();
    }
}
