package dev.ingot.jmh.tpcds;

import dev.ingot.cli.tpcds.TpcdsQueries;
import dev.ingot.jmh.race.Course;
import java.util.List;
import java.util.Optional;

/// The 103 query texts.
public enum TpcdsCourse implements Course {
    INSTANCE;

    @Override
    public String name(int query) {
        return TpcdsQueries.NAMES.get(query);
    }

    @Override
    public Optional<List<Integer>> partialOrder(int query) {
        return Optional.ofNullable(
                switch (name(query)) {
                    case "Q6", "Q33", "Q56" -> List.of(1);
                    case "Q24a", "Q24b" -> List.of();
                    case "Q34" -> List.of(0, 1, 2, 3);
                    case "Q49" -> List.of(0, 3, 4);
                    case "Q64" -> List.of(0, 1, 20);
                    case "Q65", "Q77" -> List.of(0, 1);
                    case "Q71" -> List.of(4, 0);
                    case "Q73" -> List.of(5);
                    case "Q75" -> List.of(8);
                    case "Q79" -> List.of(0, 1, 2, 5);
                    default -> null;
                });
    }

    @Override
    public int limit(int query) {
        return TpcdsQueries.text(name(query)).contains("LIMIT 100") ? 100 : Integer.MAX_VALUE;
    }
}
