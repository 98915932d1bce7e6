package dev.ingot.planner.cost;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/// Orders joins that are too many to search: joins the two parts whose join adds least, until one part is left.
final class GreedyJoinOrder {
    private record Choice(JoinGraph.Candidate joined, boolean connected, double added) {}

    private static final Comparator<Choice> BEST_FIRST =
            Comparator.<Choice, Boolean>comparing(choice -> !choice.connected()).thenComparingDouble(Choice::added);

    private GreedyJoinOrder() {}

    static JoinGraph.Candidate find(JoinGraph graph) {
        List<JoinGraph.Candidate> parts = new ArrayList<>();
        List<Choice> choices = new ArrayList<>();
        for (int i = 0; i < graph.size(); i++) {
            addPart(graph.input(i), parts, choices, graph);
        }
        while (parts.size() > 1) {
            JoinGraph.Candidate joined = Collections.min(choices, BEST_FIRST).joined();
            parts.removeIf(part -> (part.inputs() & joined.inputs()) != 0);
            choices.removeIf(choice -> (choice.joined().inputs() & joined.inputs()) != 0);
            addPart(joined, parts, choices, graph);
        }
        return parts.getFirst();
    }

    private static void addPart(
            JoinGraph.Candidate part, List<JoinGraph.Candidate> parts, List<Choice> choices, JoinGraph graph) {
        long neighbours = graph.neighbours(part.inputs());
        for (JoinGraph.Candidate other : parts) {
            JoinGraph.Candidate joined = graph.join(other, part, null);
            if (joined != null) {
                double added = burden(joined) - burden(part) - burden(other);
                choices.add(new Choice(joined, (neighbours & other.inputs()) != 0, added));
            }
        }
        parts.add(part);
    }

    /// What a part costs, with what its rows will cost the joins to come.
    private static double burden(JoinGraph.Candidate part) {
        return part.outline().cost() + part.outline().rows() * Costs.HASHED_BUILD;
    }
}
