package dev.ingot.jmh.race;

import dev.ingot.cli.tpch.Answer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// What a race knows of its numbered queries.
public interface Course {
    String name(int query);

    /// The columns that a query sorts by, if those leave the order of some rows open. They may be none.
    default Optional<List<Integer>> partialOrder(int query) {
        return Optional.empty();
    }

    /// The rows at which a query is cut off, if that may fall among rows that tie.
    default int limit(int query) {
        return Integer.MAX_VALUE;
    }

    /// The rows of a run that must have finished, with each stretch that ties on the query's sort columns put in one
    /// order. Of a stretch that a limit cuts, any rows are right, so only the sort columns are kept.
    default Answer answer(int query, Contender.Outcome outcome) {
        if (!(outcome instanceof Contender.Finished finished)) {
            throw new IllegalStateException(name(query) + ": " + outcome);
        }
        List<List<@Nullable Object>> rows = new ArrayList<>(finished.rows());
        partialOrder(query).ifPresent(order -> {
            int start = 0;
            int limit = limit(query);
            for (int end = 1; end <= rows.size(); end++) {
                if (end == limit) {
                    rows.subList(start, end).replaceAll(row -> cells(row, order));
                } else if (end == rows.size() || !cells(rows.get(start), order).equals(cells(rows.get(end), order))) {
                    rows.subList(start, end).sort(Course::compare);
                    start = end;
                }
            }
        });
        return new Answer(rows);
    }

    private static List<@Nullable Object> cells(List<@Nullable Object> row, List<Integer> columns) {
        return columns.stream().<@Nullable Object>map(row::get).toList();
    }

    private static int compare(List<@Nullable Object> left, List<@Nullable Object> right) {
        int order = 0;
        for (int column = 0; order == 0 && column < left.size(); column++) {
            order = left.get(column) instanceof Number first && right.get(column) instanceof Number second
                    ? Double.compare(first.doubleValue(), second.doubleValue())
                    : String.valueOf(left.get(column)).compareTo(String.valueOf(right.get(column)));
        }
        return order;
    }
}
