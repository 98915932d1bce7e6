package dev.ingot.codegen.pipeline;

import dev.ingot.codegen.Interval;
import dev.ingot.codegen.PipelineProfile;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.exec.Activity;
import dev.ingot.runtime.memory.Allocator;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;

/// Numbers one query's pipelines, and keeps the record of what they did and are doing.
public final class PipelineLog {
    private final List<Supplier<PipelineProfile>> profiles = new ArrayList<>();
    private int pipelines;
    private int attributed;
    private volatile Supplier<Optional<Activity>> activity = Optional::empty;

    PipelineLog() {}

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

    /// Notes the pipelines of one sink, whose memory comes from `allocator`.
    void start(List<Pipeline> started, double estimatedRows, Allocator allocator) {
        int first = pipelines + 1;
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
                    allocator.peakBytes(),
                    pipeline.intervals()));
        }
    }

    <T> T finish(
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
