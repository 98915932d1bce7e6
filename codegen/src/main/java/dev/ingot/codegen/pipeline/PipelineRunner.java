package dev.ingot.codegen.pipeline;

import dev.ingot.codegen.ClassCache;
import dev.ingot.codegen.PipelineProfile;
import dev.ingot.codegen.program.Program;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.exec.Job;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/// Runs one query's pipelines, and keeps the record of them.
public final class PipelineRunner implements AutoCloseable {
    private final QueryResources resources;
    private final ClassCache cache;
    private final boolean dry;
    private final List<PipelineGroup> groups = new ArrayList<>();
    private final List<Supplier<PipelineProfile>> profiles = new ArrayList<>();
    private int pipelines;

    public PipelineRunner(QueryResources resources, ClassCache cache, boolean dry) {
        this.resources = resources;
        this.cache = cache;
        this.dry = dry;
    }

    public PipelineGroup newGroup() {
        PipelineGroup group = new PipelineGroup(
                this, resources.withAllocator(resources.allocator().child()));
        groups.add(group);
        return group;
    }

    public Program newProgram() {
        return new Program(resources.allocator());
    }

    public ClassCache cache() {
        return cache;
    }

    /// Does and records the work that completes the latest pipeline's sink, such as a merge or a sort.
    public <T> T finish(
            String description, Allocator allocator, Supplier<T> work, ToLongFunction<T> rows, double estimatedRows) {
        long started = System.nanoTime();
        T result = work.get();
        PipelineProfile profile = new PipelineProfile(
                pipelines,
                description,
                "",
                estimatedRows,
                rows.applyAsLong(result),
                System.nanoTime() - started,
                allocator.peakBytes());
        profiles.add(() -> profile);
        return result;
    }

    public List<PipelineProfile> profile() {
        return Lists.map(profiles, Supplier::get);
    }

    @Override
    public void close() {
        groups.forEach(PipelineGroup::close);
    }

    boolean isDry() {
        return dry;
    }

    Job start(
            List<Pipeline> started,
            Supplier<? extends Lane> lanes,
            double estimatedRows,
            QueryResources groupResources) {
        for (Pipeline pipeline : started) {
            int number = ++pipelines;
            profiles.add(() -> new PipelineProfile(
                    number,
                    pipeline.description(),
                    pipeline.program().source(),
                    estimatedRows,
                    pipeline.rows(),
                    pipeline.nanos(),
                    groupResources.allocator().peakBytes()));
        }
        return PipelineJob.start(dry ? List.of() : started, cache, lanes, groupResources);
    }
}
