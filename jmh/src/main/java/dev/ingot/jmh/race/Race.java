package dev.ingot.jmh.race;

import dev.ingot.cli.tpch.Answer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/// Runs trials on Ingot and its peers, and compares the answers of every run. A peer is another engine, or a [Variant].
///
/// The entrants take turns at each trial, so that a slow spell of the machine falls on all of them. The first answer to
/// a text is the reference for all later ones, until a peer gives one.
public final class Race {
    private record Reference(Entrant entrant, Answer answer) {}

    private final Course course;
    private final Entrant ingot;
    private final List<Entrant> peers;
    private final Map<String, Reference> references = new HashMap<>();
    private final Map<Integer, String> faults = new TreeMap<>();

    public Race(Course course, Entrant ingot, List<Entrant> peers) {
        this.course = course;
        this.ingot = ingot;
        this.peers = peers;
    }

    Course course() {
        return course;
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

    /// The times of each query that had no fault.
    public List<Standing> standings() {
        return ingot.queries().stream()
                .filter(query -> !faults.containsKey(query))
                .map(query -> new Standing(
                        query,
                        course.name(query),
                        ingot.medianMillis(query),
                        peers.stream().map(peer -> peer.medianMillis(query)).toList()))
                .toList();
    }

    public void runInterleaved(List<Trial> trials) {
        run(entrants(), trials, false);
    }

    /// For entrants that share their tables. Whoever is first at a trial fills the processor's caches for the others,
    /// so that place goes round.
    public void runRotating(List<Trial> trials) {
        run(entrants(), trials, true);
    }

    /// One engine at a time, for when they do not fit in memory together.
    public void runApart(List<Trial> trials) {
        entrants().forEach(entrant -> run(List.of(entrant), trials, false));
    }

    private void run(List<Entrant> entrants, List<Trial> trials, boolean rotating) {
        List<Contender> contenders = new ArrayList<>();
        try {
            entrants.forEach(entrant -> contenders.add(entrant.open()));
            for (Trial trial : trials) {
                for (int turn = 0; turn < entrants.size(); turn++) {
                    int next = rotating ? Math.floorMod(turn + trial.round(), entrants.size()) : turn;
                    if (entrants.get(next).runs(trial) && !faults.containsKey(trial.query())) {
                        judge(entrants.get(next), trial, contenders.get(next).run(trial));
                    }
                }
            }
            for (int i = 0; i < entrants.size(); i++) {
                entrants.get(i).addLoad(contenders.get(i).load());
            }
        } finally {
            contenders.forEach(Contender::close);
        }
    }

    private void judge(Entrant entrant, Trial trial, Contender.Outcome outcome) {
        switch (outcome) {
            case Contender.Failed(String reason) -> faults.put(trial.query(), entrant.name() + " failed: " + reason);
            case Contender.Stopped _
            when entrant == ingot -> faults.put(trial.query(), entrant.name() + " took too long");
            case Contender.Stopped _ -> entrant.stop(trial.query());
            case Contender.Planned(long nanos) -> {
                if (trial.isTimed()) {
                    entrant.addTime(trial.query(), nanos);
                }
            }
            case Contender.Finished(long nanos, var _, long compiledClasses) -> {
                if (trial.isTimed()) {
                    entrant.addTime(trial.query(), nanos);
                    entrant.addCompiledClasses(trial.query(), compiledClasses);
                }
                compare(entrant, trial, course.answer(trial.query(), outcome));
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
}
