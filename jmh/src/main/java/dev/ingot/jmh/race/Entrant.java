package dev.ingot.jmh.race;

import dev.ingot.jmh.report.Median;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

/// A way of running the queries, and the times that it has taken so far.
public final class Entrant {
    private final String name;
    private final int warmUpRounds;
    private final Supplier<Contender> opener;
    private final Map<Integer, List<Long>> nanos = new TreeMap<>();
    private final Map<Integer, Long> compiledClasses = new TreeMap<>();
    private final Set<Integer> stopped = new HashSet<>();
    private final List<Contender.Load> loads = new ArrayList<>();

    /// An entrant that takes part in only the last `warmUpRounds` of the warm-up rounds.
    public Entrant(String name, int warmUpRounds, Supplier<Contender> opener) {
        this.name = name;
        this.warmUpRounds = warmUpRounds;
        this.opener = opener;
    }

    public String name() {
        return name;
    }

    Contender open() {
        return opener.get();
    }

    boolean runs(Trial trial) {
        return trial.round() >= -warmUpRounds && !stopped.contains(trial.query());
    }

    /// Gives up on a query that takes too long.
    void stop(int query) {
        stopped.add(query);
    }

    /// The queries that have a time, in order.
    Set<Integer> queries() {
        return nanos.keySet();
    }

    void addCompiledClasses(int query, long count) {
        if (count > 0) {
            compiledClasses.merge(query, count, Long::sum);
        }
    }

    /// For each query that compiled any during its timed runs, how many.
    Map<Integer, Long> compiledClasses() {
        return compiledClasses;
    }

    void addTime(int query, long time) {
        nanos.computeIfAbsent(query, _ -> new ArrayList<>()).add(time);
    }

    void addLoad(Contender.Load load) {
        loads.add(load);
    }

    /// Infinite if a run was stopped, and NaN if no timed run finished.
    double medianMillis(int query) {
        return stopped.contains(query)
                ? Double.POSITIVE_INFINITY
                : Median.of(nanos.getOrDefault(query, List.of())) / 1e6;
    }

    double medianLoadSeconds() {
        return Median.of(loads.stream().map(Contender.Load::nanos).toList()) / 1e9;
    }

    double medianLoadMegabytes() {
        return Median.of(loads.stream().map(Contender.Load::bytes).toList()) / 1e6;
    }
}
