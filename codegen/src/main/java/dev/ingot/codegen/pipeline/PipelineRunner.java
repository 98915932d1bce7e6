package dev.ingot.codegen.pipeline;

import dev.ingot.codegen.ClassCache;
import dev.ingot.codegen.program.Program;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.exec.Job;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/// Runs one query's pipelines, each group of them in memory of its own.
public final class PipelineRunner implements AutoCloseable {
    private final ClassCache cache;
    private final boolean dry;
    private final List<PipelineGroup> groups = new ArrayList<>();
    private final PipelineLog log = new PipelineLog();
    private QueryResources resources;
    private List<Pipeline> latest = List.of();

    public PipelineRunner(QueryResources resources, ClassCache cache, boolean dry) {
        this.resources = resources;
        this.cache = cache;
        this.dry = dry;
    }

    public QueryResources resources() {
        return resources;
    }

    /// Does work whose groups and programs take all their memory from `scope`.
    public <T> T within(Allocator scope, Supplier<T> work) {
        QueryResources outer = resources;
        resources = outer.withAllocator(scope);
        try {
            return work.get();
        } finally {
            resources = outer;
        }
    }

    /// Does work [#within] a scope, unless that is refused memory. Then the work is dropped, and the scope closed.
    public <T> Optional<T> attempt(Allocator scope, Supplier<T> work) {
        int earlierGroups = groups.size();
        scope.setTentative(true);
        try {
            T result = within(scope, work);
            // A function that turns errors into NULLs may have hidden a refusal.
            if (!scope.wasRefused()) {
                return Optional.of(result);
            }
        } catch (QueryException failure) {
            if (!scope.wasRefused()) {
                throw failure;
            }
        } finally {
            scope.setTentative(false);
        }
        groups.subList(earlierGroups, groups.size()).forEach(PipelineGroup::close);
        scope.close();
        return Optional.empty();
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

    public PipelineLog log() {
        return log;
    }

    /// Does and records the work that completes the latest pipeline's sink, such as a merge or a sort.
    public <T> T finish(
            String description, Allocator allocator, Supplier<T> work, ToLongFunction<T> rows, double estimatedRows) {
        return log.finish(description, allocator, work, rows, estimatedRows);
    }

    /// The rows that the latest sink has been given.
    public long latestRows() {
        return latest.stream()
                .filter(Pipeline::feedsSink)
                .mapToLong(Pipeline::rows)
                .sum();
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
        latest = started;
        log.start(started, estimatedRows, groupResources.allocator());
        return PipelineJob.start(dry ? List.of() : started, cache, lanes, groupResources);
    }
}
