package dev.ingot.formats.parquet;

import dev.ingot.formats.file.MergedStatistics;
import dev.ingot.runtime.filter.Zone;
import dev.ingot.runtime.source.ColumnStatistics;
import dev.ingot.runtime.table.Cells;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.type.Range;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/// Estimates for a whole column, from what the footer says of its chunks.
final class FooterStatistics {
    private FooterStatistics() {}

    static ColumnStatistics of(List<RowGroup> groups, FileColumn column) {
        if (groups.isEmpty() || !(column instanceof FileColumn.Leaf leaf)) {
            return ColumnStatistics.UNKNOWN;
        }
        List<MergedStatistics.Part> parts = new ArrayList<>(groups.size());
        for (RowGroup group : groups) {
            ChunkStatistics claimed = group.chunk(leaf).statistics();
            Zone.Bounds bounds = group.zone(column).bounds();
            parts.add(new MergedStatistics.Part(
                    group.rows(),
                    new ColumnStatistics(
                            plausible(claimed.distinct(), group),
                            plausible(leaf.optional() ? claimed.nulls() : 0, group),
                            constant(leaf.type(), bounds, false),
                            constant(leaf.type(), bounds, true),
                            List.of())));
        }
        return MergedStatistics.of(leaf.type(), parts);
    }

    private static OptionalLong plausible(long count, RowGroup group) {
        return count < 0 || count > group.rows() ? OptionalLong.empty() : OptionalLong.of(count);
    }

    private static @Nullable Object constant(DataType type, Zone.@Nullable Bounds bounds, boolean upper) {
        return switch (bounds) {
            case null -> null;
            case Zone.IntegerBounds(Range range) -> Cells.fromInteger(type, upper ? range.max() : range.min());
            case Zone.FloatingBounds(double min, double max) when upper && Double.isNaN(max) -> null;
            case Zone.FloatingBounds(double min, double max)
            when type == Primitive.FLOAT -> (float) (upper ? max : min);
            case Zone.FloatingBounds(double min, double max) -> upper ? max : min;
            case Zone.StringBounds(Bytes min, Bytes max) when type == Primitive.BINARY -> upper ? max : min;
            case Zone.StringBounds(Bytes min, Bytes max) ->
                new String((upper ? max : min).toArray(), StandardCharsets.UTF_8);
        };
    }
}
