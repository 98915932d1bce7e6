package dev.ingot.jmh.spark;

import dev.ingot.jmh.race.Course;
import dev.ingot.jmh.race.Trial;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Kills the executors that are to die during an application, and notes how many operators the plug-in took.
final class PluginRun implements SparkContender.Observer {
    private record Coverage(int taken, List<String> left) {}

    private final Course course;
    private final @Nullable SparkCluster cluster;
    private final List<Integer> killedIn;
    private final PrintWriter out;
    private final Map<Integer, Coverage> coverage = new TreeMap<>();

    /// @param killedIn the queries in whose first timed run an executor dies
    PluginRun(Course course, @Nullable SparkCluster cluster, List<Integer> killedIn, PrintWriter out) {
        this.course = course;
        this.cluster = cluster;
        this.killedIn = killedIn;
        this.out = out;
    }

    @Override
    public boolean kills(Trial trial) {
        return trial.round() == 0 && killedIn.contains(trial.query());
    }

    @Override
    public void kill(Trial trial, String executor) {
        long process = Objects.requireNonNull(cluster).kill(executor);
        out.printf("Killed executor %s (process %s) during %s.%n%n", executor, process, course.name(trial.query()));
    }

    @Override
    public void covered(Trial trial, int taken, List<String> left) {
        coverage.put(trial.query(), new Coverage(taken, left));
    }

    void printCoverage() {
        int taken = coverage.values().stream().mapToInt(Coverage::taken).sum();
        List<String> left = coverage.values().stream()
                .flatMap(query -> query.left().stream())
                .toList();
        out.printf(
                Locale.ROOT,
                "Ingot ran %d of %d operators (%.1f%%), and all those of %d of %d queries.%n",
                taken,
                taken + left.size(),
                100.0 * taken / Math.max(1, taken + left.size()),
                coverage.values().stream()
                        .filter(query -> query.left().isEmpty())
                        .count(),
                coverage.size());
        left.stream()
                .collect(Collectors.groupingBy(reason -> reason, TreeMap::new, Collectors.counting()))
                .forEach((reason, count) -> out.printf("Left to Spark %s times: %s%n", count, reason));
    }
}
