package dev.ingot.cli.tpch;

import dev.ingot.Query;
import dev.ingot.QueryResult;
import dev.ingot.Session;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The rows of a query, with cells as [QueryResult#value] gives them.
public record Answer(List<List<@Nullable Object>> rows) {
    /// Runs a query and reads all its rows.
    public static Answer of(Session session, String query) {
        return of(session.sql(query));
    }

    public static Answer of(Query query) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        try (QueryResult result = query.run()) {
            int columns = result.columns().size();
            while (result.loadNextBatch()) {
                for (int row = 0; row < result.rowCount(); row++) {
                    List<@Nullable Object> cells = new ArrayList<>(columns);
                    for (int column = 0; column < columns; column++) {
                        cells.add(result.value(column, row));
                    }
                    rows.add(cells);
                }
            }
        }
        return new Answer(rows);
    }

    /// The first place where this differs from another engine's answer, in words. Numbers must be equal, unless the
    /// other's is a double or text. Engines divide to different scales, so those must agree to the last place that
    /// both have, or to 12 digits.
    public Optional<String> differenceFrom(Answer expected) {
        if (rows.size() != expected.rows.size()) {
            return Optional.of(rows.size() + " rows instead of " + expected.rows.size());
        }
        for (int row = 0; row < rows.size(); row++) {
            List<@Nullable Object> ours = rows.get(row);
            List<@Nullable Object> theirs = expected.rows.get(row);
            if (ours.size() != theirs.size()
                    || !IntStream.range(0, ours.size()).allMatch(i -> agree(ours.get(i), theirs.get(i)))) {
                return Optional.of("row " + (row + 1) + " is " + ours + " instead of " + theirs);
            }
        }
        return Optional.empty();
    }

    private static boolean agree(@Nullable Object ours, @Nullable Object theirs) {
        if (ours == null || theirs == null) {
            return ours == null && theirs == null;
        }
        if (!isFiniteNumber(ours) || (theirs instanceof Number && !isFiniteNumber(theirs))) {
            return ours.toString().equals(theirs.toString());
        }
        BigDecimal left = new BigDecimal(ours.toString());
        BigDecimal right = new BigDecimal(theirs.toString());
        double tolerance = 0;
        if (theirs instanceof Double || theirs instanceof String) {
            // Text leaves out trailing zeros, but is never rounded to less than cents.
            int places = theirs instanceof String ? Math.min(left.scale(), Math.max(2, right.scale())) : left.scale();
            tolerance = 0.5 * Math.pow(10, -places) + 1e-12 * Math.abs(right.doubleValue());
        }
        return left.subtract(right).abs().doubleValue() <= tolerance;
    }

    private static boolean isFiniteNumber(Object cell) {
        return cell instanceof Number number && Double.isFinite(number.doubleValue());
    }
}
