package dev.ingot.jmh.race;

import dev.ingot.cli.tpch.Answer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// What a race knows of its numbered queries.
public interface Course {
    String name(int query);

    /// The columns that a query sorts by, if those leave the order of some rows open.
    default List<Integer> partialOrder(int query) {
        return List.of();
    }

    /// The rows of a run that must have finished, with each stretch that ties on the query's sort columns put in the
    /// order of its first column, a key.
    default Answer answer(int query, Contender.Outcome outcome) {
        if (!(outcome instanceof Contender.Finished finished)) {
            throw new IllegalStateException(name(query) + ": " + outcome);
        }
        List<Integer> order = partialOrder(query);
        List<List<@Nullable Object>> rows = new ArrayList<>(finished.rows());
        int start = 0;
        for (int end = 1; !order.isEmpty() && end <= rows.size(); end++) {
            if (end == rows.size() || !tie(rows.get(start), rows.get(end), order)) {
                rows.subList(start, end).sort(Comparator.comparing(row -> String.valueOf(row.getFirst())));
                start = end;
            }
        }
        return new Answer(rows);
    }

    private static boolean tie(List<@Nullable Object> left, List<@Nullable Object> right, List<Integer> columns) {
        return columns.stream().allMatch(column -> Objects.equals(left.get(column), right.get(column)));
    }
}
