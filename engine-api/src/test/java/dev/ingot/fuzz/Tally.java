package dev.ingot.fuzz;

import dev.ingot.fuzz.Verdict.Outcome;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/// The seeds of a run, by outcome and kind.
final class Tally {
    private final Map<Outcome, Map<String, List<Long>>> seeds = new EnumMap<>(Outcome.class);
    private final long started = System.nanoTime();
    private int spilled;

    /// Gives how many of the verdict's kind there now are.
    synchronized int add(long seed, Verdict verdict, boolean didSpill) {
        spilled += didSpill ? 1 : 0;
        List<Long> alike = seeds.computeIfAbsent(verdict.outcome(), _ -> new TreeMap<>())
                .computeIfAbsent(verdict.kind(), _ -> new ArrayList<>());
        alike.add(seed);
        return alike.size();
    }

    synchronized int count(Outcome outcome) {
        return seeds.getOrDefault(outcome, Map.of()).values().stream()
                .mapToInt(List::size)
                .sum();
    }

    synchronized int generated() {
        return seeds.keySet().stream().mapToInt(this::count).sum();
    }

    int counted() {
        return generated() - count(Outcome.REFUSED);
    }

    int faults() {
        return count(Outcome.WRONG) + count(Outcome.INTERNAL);
    }

    /// No fault, and at least half of the queries returned rows that DuckDB confirmed.
    boolean passes() {
        return faults() == 0 && 2 * count(Outcome.ROWS) >= counted();
    }

    double seconds() {
        return (System.nanoTime() - started) / 1e9;
    }

    String progress() {
        return String.format(Locale.ROOT, "%,d queries in %.0f s, %,d faults", counted(), seconds(), faults());
    }

    @Override
    public synchronized String toString() {
        StringBuilder report = new StringBuilder(String.format(
                Locale.ROOT,
                "%,9d generated, %.0f a second; %,d spilled%n",
                generated(),
                generated() / seconds(),
                spilled));
        for (Outcome outcome : Outcome.values()) {
            report.append(String.format(Locale.ROOT, "%,9d %s%n", count(outcome), outcome.description));
            seeds.getOrDefault(outcome, Map.of()).forEach((kind, alike) -> {
                if (!kind.isEmpty()) {
                    report.append(String.format(
                            Locale.ROOT,
                            "%,15d %s; seeds %s%n",
                            alike.size(),
                            kind,
                            alike.stream().limit(5).toList()));
                }
            });
        }
        return report.toString();
    }
}
