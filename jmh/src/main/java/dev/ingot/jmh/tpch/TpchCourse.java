package dev.ingot.jmh.tpch;

import dev.ingot.jmh.race.Course;
import java.util.List;
import java.util.Optional;

/// The 22 queries.
public enum TpchCourse implements Course {
    INSTANCE;

    @Override
    public String name(int query) {
        return "Q" + query;
    }

    @Override
    public Optional<List<Integer>> partialOrder(int query) {
        return Optional.ofNullable(
                switch (query) {
                    case 3 -> List.of(1, 2);
                    case 10 -> List.of(2);
                    case 11 -> List.of(1);
                    case 18 -> List.of(4, 3);
                    default -> null;
                });
    }
}
