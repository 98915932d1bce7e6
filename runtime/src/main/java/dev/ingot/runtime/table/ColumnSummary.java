package dev.ingot.runtime.table;

import dev.ingot.runtime.source.ColumnStatistics;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.Guarantees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/// All that a [Survey] found out about one column.
///
/// @param distinct an estimate, unless `unique` holds
/// @param unique no row is NULL, and it was proved that no two are equal
record ColumnSummary(
        Extent extent, DistinctSketch sketch, long distinct, boolean unique, List<@Nullable Object> sample) {
    /// The summary of a first pass, which knows the distinct values exactly only if they ascend.
    static ColumnSummary of(Extent extent, DistinctSketch sketch, List<@Nullable Object> sample) {
        long values = extent.values();
        long distinct = extent.ascending() ? extent.runs() : Math.clamp(sketch.estimate(), Math.min(1, values), values);
        return new ColumnSummary(extent, sketch, distinct, extent.ascending() && distinct == values, sample);
    }

    ColumnSummary withExactDistinct(long count) {
        return new ColumnSummary(extent, sketch, count, count == extent.rows(), sample);
    }

    /// The summary of these rows followed by those of `next`.
    ColumnSummary then(ColumnSummary next) {
        Extent both = extent.then(next.extent);
        DistinctSketch union = sketch.union(next.sketch);
        boolean disjoint = extent.isBelow(next.extent) || next.extent.isBelow(extent);
        long sum = distinct + next.distinct;
        long count = disjoint ? sum : Math.clamp(union.estimate(), Math.max(distinct, next.distinct), sum);
        List<@Nullable Object> samples = new ArrayList<>();
        addShare(both.rows(), samples);
        next.addShare(both.rows(), samples);
        return new ColumnSummary(both, union, count, disjoint && unique && next.unique, samples);
    }

    /// Adds as much of the sample as these rows' share of `tableRows` calls for. Each column adds the same rows.
    private void addShare(long tableRows, List<@Nullable Object> samples) {
        double wanted = (double) Sampling.ROWS * extent.rows() / tableRows;
        SplittableRandom random = new SplittableRandom(tableRows);
        for (Object value : sample) {
            if (random.nextDouble() * sample.size() < wanted) {
                samples.add(value);
            }
        }
    }

    Guarantees guarantees(DataType type) {
        Range range = type.carrier().isInteger() ? extent.range() : null;
        return new Guarantees(
                extent.nulls() > 0,
                range,
                unique,
                extent.ascending(),
                true,
                type == Primitive.STRING && extent.ascii());
    }

    ColumnStatistics statistics(DataType type) {
        return new ColumnStatistics(
                type instanceof NestedType ? OptionalLong.empty() : OptionalLong.of(distinct),
                OptionalLong.of(extent.nulls()),
                Cells.constantOf(type, extent.min()),
                Cells.constantOf(type, extent.max()),
                Collections.unmodifiableList(sample));
    }
}
