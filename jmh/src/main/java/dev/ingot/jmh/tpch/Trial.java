package dev.ingot.jmh.tpch;

import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// One run of one query, which every engine makes with the same text.
///
/// @param round counts from 0; warm-up rounds are negative
record Trial(int round, int query, String sql) implements Serializable {
    boolean isTimed() {
        return round >= 0;
    }

    /// The tables that some of the trials read.
    static List<String> tablesOf(List<Trial> trials) {
        Set<String> named = new HashSet<>();
        trials.forEach(trial -> TableNames.replace(trial.sql(), table -> {
            named.add(table);
            return table;
        }));
        return Dataset.TABLES.stream().filter(named::contains).toList();
    }
}
