package dev.ingot.jmh.race;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntFunction;

/// One run of one query, which every engine makes.
///
/// @param round counts from 0; warm-up rounds are negative
/// @param duckDbSql the same as `sql`, unless the dialects differ
public record Trial(int round, int query, String sql, String duckDbSql) implements Serializable {
    public Trial(int round, int query, String sql) {
        this(round, query, sql, sql);
    }

    /// Round by round, so that the JIT has seen every query before any is timed.
    public static List<Trial> rounds(int warmUp, int runs, List<Integer> queries, IntFunction<String> texts) {
        return rounds(warmUp, runs, queries, (round, query) -> new Trial(round, query, texts.apply(query)));
    }

    public static List<Trial> rounds(
            int warmUp, int runs, List<Integer> queries, BiFunction<Integer, Integer, Trial> maker) {
        List<Trial> trials = new ArrayList<>();
        for (int round = -warmUp; round < runs; round++) {
            for (int query : queries) {
                trials.add(maker.apply(round, query));
            }
        }
        return trials;
    }

    boolean isTimed() {
        return round >= 0;
    }
}
