package dev.ingot.jmh.tpch;

import dev.ingot.cli.tpch.Answer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Runs trials on Ingot and its peers, and compares the answers of every run.
///
/// The engines take turns at each trial, so that a slow spell of the machine falls on all of them. The first answer to
/// a text is the reference for all later ones; peers go first, so it is theirs whenever they run that text.
final class Race {
    /// The columns that each query sorts by, where those leave the order of some rows open.
    private static final Map<Integer, List<Integer>> PARTIAL_ORDERS =
            Map.of(3, List.of(1, 2), 10, List.of(2), 11, List.of(1), 18, List.of(4, 3));

    private record Reference(Entrant entrant, Answer answer) {}

    private final Entrant ingot;
    private final List<Entrant> peers;
    private final Map<String, Reference> references = new HashMap<>();
    private final Map<Integer, String> faults = new TreeMap<>();

    Race(Entrant ingot, List<Entrant> peers) {
        this.ingot = ingot;
        this.peers = peers;
    }

    Entrant ingot() {
        return ingot;
    }

    List<Entrant> peers() {
        return peers;
    }

    List<Entrant> entrants() {
        return Stream.concat(peers.stream(), Stream.of(ingot)).toList();
    }

    /// The first failure or wrong answer of each query that had one.
    Map<Integer, String> faults() {
        return faults;
    }

    void runInterleaved(List<Trial> trials) {
        run(entrants(), trials);
    }

    /// One engine at a time, for when they do not fit in memory together.
    void runApart(List<Trial> trials) {
        entrants().forEach(entrant -> run(List.of(entrant), trials));
    }

    private void run(List<Entrant> entrants, List<Trial> trials) {
        Map<Entrant, Contender> contenders = new LinkedHashMap<>();
        try {
            entrants.forEach(entrant -> contenders.put(entrant, entrant.open()));
            for (Trial trial : trials) {
                contenders.forEach((entrant, contender) -> {
                    if (entrant.runs(trial) && !faults.containsKey(trial.query())) {
                        judge(entrant, trial, contender.run(trial));
                    }
                });
            }
            contenders.forEach((entrant, contender) -> entrant.addLoad(contender.load()));
        } finally {
            contenders.values().forEach(Contender::close);
        }
    }

    private void judge(Entrant entrant, Trial trial, Contender.Outcome outcome) {
        switch (outcome) {
            case Contender.Failed(String reason) -> faults.put(trial.query(), entrant.name() + " failed: " + reason);
            case Contender.Finished(long nanos, var rows) -> {
                if (trial.isTimed()) {
                    entrant.addTime(trial.query(), nanos);
                }
                compare(entrant, trial, new Answer(withTiesSorted(trial.query(), rows)));
            }
        }
    }

    private void compare(Entrant entrant, Trial trial, Answer answer) {
        Reference reference = references.get(trial.sql());
        // Ingot warms up for longer, so it may have been first. Its answer then gives way to the peer's.
        if (reference == null || (reference.entrant() == ingot && entrant != ingot)) {
            references.put(trial.sql(), new Reference(entrant, answer));
        }
        if (reference != null) {
            Optional<String> difference = reference.entrant() == ingot
                    ? reference.answer().differenceFrom(answer)
                    : answer.differenceFrom(reference.answer());
            difference.ifPresent(where -> faults.put(
                    trial.query(),
                    entrant.name() + " and " + reference.entrant().name() + " differ: " + where));
        }
    }

    /// The rows, with each run that ties on the query's sort columns put in the order of its first column, a key.
    static List<List<@Nullable Object>> withTiesSorted(int query, List<List<@Nullable Object>> rows) {
        List<Integer> order = PARTIAL_ORDERS.get(query);
        if (order == null) {
            return rows;
        }
        List<List<@Nullable Object>> sorted = new ArrayList<>(rows);
        int start = 0;
        for (int end = 1; end <= rows.size(); end++) {
            if (end == rows.size() || !tie(rows.get(start), rows.get(end), order)) {
                sorted.subList(start, end).sort(Comparator.comparing(row -> String.valueOf(row.getFirst())));
                start = end;
            }
        }
        return sorted;
    }

    private static boolean tie(List<@Nullable Object> left, List<@Nullable Object> right, List<Integer> columns) {
        return columns.stream().allMatch(column -> Objects.equals(left.get(column), right.get(column)));
    }
}
