package dev.ingot.formats.parquet;

import dev.ingot.runtime.filter.Zone;
import dev.ingot.runtime.source.ColumnStatistics;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.type.Range;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/// Estimates for a whole column, from what the footers say of its chunks.
final class FooterStatistics {
    /// Enough halvings to settle any count of rows.
    private static final int BISECTIONS = 40;

    private FooterStatistics() {}

    static ColumnStatistics of(List<RowGroup> groups, int column) {
        if (groups.isEmpty()) {
            return ColumnStatistics.UNKNOWN;
        }
        long rows = 0;
        long nulls = 0;
        List<Zone.Bounds> bounds = new ArrayList<>(groups.size());
        boolean bounded = true;
        for (RowGroup group : groups) {
            if (!(group.columns().get(column) instanceof FileColumn.Flat flat)) {
                return ColumnStatistics.UNKNOWN;
            }
            rows += group.rows();
            long claimed = flat.optional() ? group.chunk(column).statistics().nulls() : 0;
            nulls = nulls < 0 || claimed < 0 || claimed > group.rows() ? -1 : nulls + claimed;
            Zone zone = group.zone(column);
            if (zone.bounds() != null) {
                bounds.add(zone.bounds());
            } else if (!zone.allNull()) {
                bounded = false;
            }
        }
        Zone.Bounds whole =
                bounded ? bounds.stream().reduce(FooterStatistics::span).orElse(null) : null;
        DataType type = groups.getFirst().flat(column).type();
        return new ColumnStatistics(
                distinct(groups, column, rows - Math.max(nulls, 0), whole, bounds),
                nulls < 0 ? OptionalLong.empty() : OptionalLong.of(nulls),
                constant(type, whole, false),
                constant(type, whole, true),
                List.of());
    }

    private static Zone.Bounds span(Zone.Bounds first, Zone.Bounds second) {
        return switch (first) {
            case Zone.IntegerBounds(Range range) ->
                new Zone.IntegerBounds(range.span(((Zone.IntegerBounds) second).range()));
            case Zone.FloatingBounds(double min, double max) -> {
                Zone.FloatingBounds other = (Zone.FloatingBounds) second;
                yield new Zone.FloatingBounds(Math.min(min, other.min()), Math.max(max, other.max()));
            }
            case Zone.StringBounds(Bytes min, Bytes max) -> {
                Zone.StringBounds other = (Zone.StringBounds) second;
                yield new Zone.StringBounds(
                        min.compareTo(other.min()) <= 0 ? min : other.min(),
                        max.compareTo(other.max()) >= 0 ? max : other.max());
            }
        };
    }

    private static @Nullable Object constant(DataType type, Zone.@Nullable Bounds bounds, boolean upper) {
        return switch (bounds) {
            case null -> null;
            case Zone.IntegerBounds(Range range) -> integerConstant(type, upper ? range.max() : range.min());
            case Zone.FloatingBounds(double min, double max) when upper && Double.isNaN(max) -> null;
            case Zone.FloatingBounds(double min, double max)
            when type == Primitive.FLOAT -> (float) (upper ? max : min);
            case Zone.FloatingBounds(double min, double max) -> upper ? max : min;
            case Zone.StringBounds(Bytes min, Bytes max) when type == Primitive.BINARY -> upper ? max : min;
            case Zone.StringBounds(Bytes min, Bytes max) ->
                new String((upper ? max : min).toArray(), StandardCharsets.UTF_8);
        };
    }

    private static Object integerConstant(DataType type, long value) {
        if (type instanceof DecimalType decimal) {
            return BigDecimal.valueOf(value, decimal.scale());
        }
        return switch (type.carrier()) {
            case BOOLEAN -> value != 0;
            case INT -> (int) value;
            default -> value;
        };
    }

    /// Scales up the chunk with the most distinct values. Without counts, integers are taken to fill their range.
    private static OptionalLong distinct(
            List<RowGroup> groups, int column, long values, Zone.@Nullable Bounds whole, List<Zone.Bounds> parts) {
        long most = whole instanceof Zone.IntegerBounds(Range range) ? Math.min(values, range.size()) : values;
        long sum = 0;
        long richest = 0;
        long richestRows = 0;
        for (RowGroup group : groups) {
            long distinct = group.chunk(column).statistics().distinct();
            if (distinct > 0 && distinct <= group.rows()) {
                sum += distinct;
                richestRows = distinct > richest ? group.rows() : richestRows;
                richest = Math.max(richest, distinct);
            } else if (!group.zone(column).allNull() && 2 * group.rows() * groups.size() > values) {
                // Writers count only what they put in a dictionary, so a sizeable chunk without a count has many.
                return whole instanceof Zone.IntegerBounds ? OptionalLong.of(most) : OptionalLong.empty();
            }
        }
        long estimate = isClustered(parts) ? sum : Math.min(sum, population(richest, richestRows, values));
        return OptionalLong.of(Math.min(most, estimate));
    }

    /// Whether each chunk starts where the one before ends, so that they share hardly any values.
    private static boolean isClustered(List<Zone.Bounds> parts) {
        for (int i = 1; i < parts.size(); i++) {
            boolean follows = switch (parts.get(i)) {
                case Zone.IntegerBounds(Range range) ->
                    ((Zone.IntegerBounds) parts.get(i - 1)).range().max() <= range.min();
                case Zone.StringBounds(Bytes min, var _) ->
                    ((Zone.StringBounds) parts.get(i - 1)).max().compareTo(min) <= 0;
                case Zone.FloatingBounds _ -> false;
            };
            if (!follows) {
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
