package dev.ingot.jmh.tpch;

import dev.ingot.jmh.race.Course;
import java.util.List;

/// The 22 queries.
enum TpchCourse implements Course {
    INSTANCE;

    @Override
    public String name(int query) {
        return "Q" + query;
    }

    @Override
    public List<Integer> partialOrder(int query) {
        return switch (query) {
            case 3 -> List.of(1, 2);
            case 10 -> List.of(2);
            case 11 -> List.of(1);
            case 18 -> List.of(4, 3);
            default -> List.of();
        };
    }
}
