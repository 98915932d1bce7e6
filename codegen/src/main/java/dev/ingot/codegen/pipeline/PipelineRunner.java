package dev.ingot.codegen.pipeline;

import dev.ingot.codegen.ClassCache;
import dev.ingot.codegen.Interval;
import dev.ingot.codegen.PipelineProfile;
import dev.ingot.codegen.program.Program;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.exec.Activity;
import dev.ingot.runtime.exec.Job;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/// Runs one query's pipelines, and keeps the record of them.
public final class PipelineRunner implements AutoCloseable {
    private final ClassCache cache;
    private final boolean dry;
    private final List<PipelineGroup> groups = new ArrayList<>();
    private final List<Supplier<PipelineProfile>> profiles = new ArrayList<>();
    private QueryResources resources;
    private int pipelines;
    private int attributed;
    private List<Pipeline> latest = List.of();
    private volatile Supplier<Optional<Activity>> activity = Optional::empty;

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

    /// Does and records the work that completes the latest pipeline's sink, such as a merge or a sort.
    public <T> T finish(
            String description, Allocator allocator, Supplier<T> work, ToLongFunction<T> rows, double estimatedRows) {
        long started = System.nanoTime();
        Activity completing = new Activity(pipelines, description, OptionalDouble.empty());
        activity = () -> Optional.of(completing);
        T result = work.get();
        Interval interval = Interval.since(Interval.Kind.FINISH, started);
        PipelineProfile profile = new PipelineProfile(
                pipelines,
                description,
                "",
                estimatedRows,
                rows.applyAsLong(result),
                interval.end() - started,
                allocator.peakBytes(),
                List.of(interval));
        profiles.add(() -> profile);
        return result;
    }

    public List<PipelineProfile> profile() {
        return Lists.map(profiles, Supplier::get);
    }

    /// What is being worked on. Any thread may ask.
    public Optional<Activity> activity() {
        return activity.get();
    }

    /// The numbers of the pipelines that have started since this was last asked.
    public List<Integer> takeNumbers() {
        List<Integer> numbers = untakenNumbers();
        attributed = pipelines;
        return numbers;
    }

    public List<Integer> untakenNumbers() {
        List<Integer> numbers = new ArrayList<>();
        for (int number = attributed + 1; number <= pipelines; number++) {
            numbers.add(number);
        }
        return numbers;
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
        int first = pipelines + 1;
        latest = started;
        activity = () -> firstUnfinished(started, first);
        for (Pipeline pipeline : started) {
            int number = ++pipelines;
            profiles.add(() -> new PipelineProfile(
                    number,
                    pipeline.description(),
                    pipeline.program().source(),
                    estimatedRows,
                    pipeline.rows(),
                    pipeline.nanos(),
                    groupResources.allocator().peakBytes(),
                    pipeline.intervals()));
        }
        return PipelineJob.start(dry ? List.of() : started, cache, lanes, groupResources);
    }

    private static Optional<Activity> firstUnfinished(List<Pipeline> group, int firstNumber) {
        for (int index = 0; index < group.size(); index++) {
            Pipeline pipeline = group.get(index);
            double fraction = pipeline.fraction();
            if (fraction < 1 || index == group.size() - 1) {
                return Optional.of(
                        new Activity(firstNumber + index, pipeline.description(), OptionalDouble.of(fraction)));
            }
        }
        return Optional.empty();
    }
}
