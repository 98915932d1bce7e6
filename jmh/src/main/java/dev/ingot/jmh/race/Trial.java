package dev.ingot.jmh.race;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/// One run of one query, which every engine makes with the same text.
///
/// @param round counts from 0; warm-up rounds are negative
public record Trial(int round, int query, String sql) implements Serializable {
    /// Round by round, so that the JIT has seen every query before any is timed.
    public static List<Trial> rounds(int warmUp, int runs, List<Integer> queries, IntFunction<String> texts) {
        List<Trial> trials = new ArrayList<>();
        for (int round = -warmUp; round < runs; round++) {
            for (int query : queries) {
                trials.add(new Trial(round, query, texts.apply(query)));
            }
        }
        return trials;
    }

    boolean isTimed() {
        return round >= 0;
    }
}
