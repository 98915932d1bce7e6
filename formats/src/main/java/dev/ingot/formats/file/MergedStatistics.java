package dev.ingot.formats.file;

import dev.ingot.runtime.function.Constants;
import dev.ingot.runtime.source.ColumnStatistics;
import dev.ingot.runtime.source.TableStatistics;
import dev.ingot.runtime.table.Cells;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Range;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Estimates for a whole table, from those of its parts.
public final class MergedStatistics {
    /// Enough halvings to settle any count of rows.
    private static final int BISECTIONS = 40;

    /// What is known of one column in a file, or in some rows of one.
    public record Part(long rows, ColumnStatistics statistics) {
        boolean isAllNull() {
            return rows == 0 || statistics.nulls().orElse(-1) == rows;
        }
    }

    private MergedStatistics() {}

    public static TableStatistics of(List<Column> columns, List<Member> members) {
        List<TableStatistics> files =
                members.stream().map(member -> member.source().statistics()).toList();
        List<ColumnStatistics> merged = new ArrayList<>();
        for (int column = 0; column < columns.size(); column++) {
            DataType type = columns.get(column).type();
            List<Part> parts = new ArrayList<>(files.size());
            for (int file = 0; file < files.size(); file++) {
                parts.add(part(members.get(file).origins().get(column), files.get(file), type));
            }
            merged.add(of(type, parts));
        }
        return new TableStatistics(
                files.stream().mapToLong(TableStatistics::rows).sum(),
                files.stream().allMatch(TableStatistics::exact),
                merged);
    }

    public static ColumnStatistics of(DataType type, List<Part> parts) {
        long rows = 0;
        long nulls = 0;
        List<Part> filled = new ArrayList<>(parts.size());
        for (Part part : parts) {
            rows += part.rows();
            long known = part.statistics().nulls().orElse(-1);
            nulls = nulls < 0 || known < 0 ? -1 : nulls + known;
            if (!part.isAllNull()) {
                filled.add(part);
            }
        }
        Comparator<Object> order = (left, right) -> Constants.compare(type, left, right);
        Object min = least(filled, ColumnStatistics::min, order);
        Object max = least(filled, ColumnStatistics::max, order.reversed());
        long values = rows - Math.max(nulls, 0);
        OptionalLong room = type.carrier().isInteger() && min != null && max != null
                ? OptionalLong.of(Math.min(
                        values,
                        new Range(Cells.toInteger(min), Math.max(Cells.toInteger(min), Cells.toInteger(max))).size()))
                : OptionalLong.empty();
        return new ColumnStatistics(
                distinct(filled, values, room, order),
                nulls < 0 ? OptionalLong.empty() : OptionalLong.of(nulls),
                min,
                max,
                List.of());
    }

    private static Part part(Origin origin, TableStatistics file, DataType type) {
        return new Part(
                file.rows(),
                switch (origin) {
                    case Origin.Stored(int column, DataType stored) ->
                        stored.equals(type) && column < file.columns().size()
                                ? file.columns().get(column)
                                : ColumnStatistics.UNKNOWN;
                    case Origin.Constant(var _, Object value) ->
                        new ColumnStatistics(
                                OptionalLong.of(1),
                                OptionalLong.of(value == null ? file.rows() : 0),
                                value,
                                value,
                                List.of());
                });
    }

    /// Unknown if any part's bound is.
    private static @Nullable Object least(
            List<Part> parts, Function<ColumnStatistics, @Nullable Object> bound, Comparator<Object> order) {
        Object least = null;
        for (Part part : parts) {
            Object value = bound.apply(part.statistics());
            if (value == null) {
                return null;
            }
            least = least == null || order.compare(value, least) < 0 ? value : least;
        }
        return least;
    }

    /// Scales up the part with the most distinct values. Without counts, integers are taken to fill their `room`.
    private static OptionalLong distinct(List<Part> parts, long values, OptionalLong room, Comparator<Object> order) {
        long sum = 0;
        long richest = 0;
        long richestRows = 0;
        Set<Object> singles = new HashSet<>();
        for (Part part : parts) {
            long distinct = part.statistics().distinct().orElse(0);
            Object min = part.statistics().min();
            if (distinct > 0) {
                sum += distinct > 1 || min == null || singles.add(min) ? distinct : 0;
                richestRows = distinct > richest ? part.rows() : richestRows;
                richest = Math.max(richest, distinct);
            } else if (2 * part.rows() * parts.size() > values) {
                // Writers count only what they put in a dictionary, so a sizeable part without a count has many.
                return room;
            }
        }
        long estimate = richest == 1 || isClustered(parts, order)
                ? sum
                : Math.min(sum, population(richest, richestRows, values));
        return OptionalLong.of(Math.min(room.orElse(values), estimate));
    }

    /// Whether each part starts where the one before ends, so that they share hardly any values.
    private static boolean isClustered(List<Part> parts, Comparator<Object> order) {
        for (int index = 1; index < parts.size(); index++) {
            Object end = parts.get(index - 1).statistics().max();
            Object start = parts.get(index).statistics().min();
            if (end == null || start == null || order.compare(end, start) > 0) {
                return false;
            }
        }
        return parts.size() > 1;
    }

    /// How many equally likely values there are, at most `limit`, if `draws` of them showed `distinct` different ones.
    private static long population(long distinct, long draws, long limit) {
        double low = distinct;
        double high = limit;
        for (int i = 0; i < BISECTIONS && high - low > 0.25; i++) {
            double middle = (low + high) / 2;
            if (-middle * Math.expm1(-draws / middle) < distinct) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return Math.round(low);
    }
}
