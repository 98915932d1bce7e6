package dev.ingot.planner.cost;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;

/// Finds the cheapest bushy tree by dynamic programming over pairs of connected subgraphs that are connected to each
/// other, each of which is listed exactly once (Moerkotte and Neumann's DPccp).
final class ExhaustiveJoinOrder {

    private record Pair(long first, long second) {}

    private final JoinGraph graph;
    /// By the number of inputs in the pair, since smaller sets must be settled first.
    private final List<List<Pair>> pairs = new ArrayList<>();

    private final int maxPairs;
    private int pairCount;

    private ExhaustiveJoinOrder(JoinGraph graph, int maxPairs) {
        this.maxPairs = maxPairs;
        this.graph = graph;
        for (int size = 0; size <= graph.size(); size++) {
            pairs.add(new ArrayList<>());
        }
    }

    /// Nothing if there are too many pairs, or if every order needs a product that the graph does not allow.
    static Optional<JoinGraph.Candidate> find(JoinGraph graph, int maxPairs) {
        ExhaustiveJoinOrder search = new ExhaustiveJoinOrder(graph, maxPairs);
        for (int i = graph.size() - 1; i >= 0; i--) {
            search.grow(1L << i, upTo(1L << i), search::listPartners);
        }
        return search.pairCount > maxPairs ? Optional.empty() : search.solve();
    }

    private Optional<JoinGraph.Candidate> solve() {
        Map<Long, JoinGraph.Candidate> best = new HashMap<>();
        for (int i = 0; i < graph.size(); i++) {
            best.put(1L << i, graph.input(i));
        }
        for (List<Pair> ofOneSize : pairs) {
            for (Pair pair : ofOneSize) {
                JoinGraph.Candidate first = best.get(pair.first());
                JoinGraph.Candidate second = best.get(pair.second());
                if (first != null && second != null) {
                    best.compute(pair.first() | pair.second(), (_, known) -> graph.join(first, second, known));
                }
            }
        }
        return Optional.ofNullable(best.get(graph.all()));
    }

    private void listPartners(long set) {
        long excluded = set | upTo(Long.lowestOneBit(set));
        long starts = graph.neighbours(set) & ~excluded;
        for (long rest = starts; rest != 0; rest &= rest - 1) {
            long start = Long.lowestOneBit(rest);
            grow(start, excluded | (starts & upTo(start)), partner -> {
                pairs.get(Long.bitCount(set | partner)).add(new Pair(set, partner));
                pairCount++;
            });
        }
    }

    /// Visits `set` and every connected set that adds to it inputs which are not excluded.
    private void grow(long set, long excluded, LongConsumer visit) {
        visit.accept(set);
        long next = graph.neighbours(set) & ~excluded;
        for (long added = next & -next; added != 0 && pairCount <= maxPairs; added = (added - next) & next) {
            grow(set | added, excluded | next, visit);
        }
    }

    private static long upTo(long bit) {
        return bit | (bit - 1);
    }
}
