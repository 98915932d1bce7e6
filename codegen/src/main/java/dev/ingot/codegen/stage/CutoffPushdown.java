package dev.ingot.codegen.stage;

import dev.ingot.codegen.scan.ScanPushdown;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.SortOrder;
import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.planner.physical.PhysicalSort;
import dev.ingot.runtime.filter.Cutoff;
import dev.ingot.runtime.filter.ScanFilter;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import org.jspecify.annotations.Nullable;

/// A sort's input, with the [Cutoff] of a top-N given to the scans that its first key comes from.
///
/// @param cutoff null if the sort can have none
public record CutoffPushdown(PhysicalPlan input, @Nullable Cutoff cutoff) {
    public static CutoffPushdown of(PhysicalSort sort) {
        SortOrder first = sort.orders().getFirst();
        if (sort.limit() == Long.MAX_VALUE || !(first.key() instanceof Attribute key) || !hasKernels(key.type())) {
            return new CutoffPushdown(sort.input(), null);
        }
        Cutoff cutoff =
                new Cutoff(first.ascending(), first.nullsFirst(), sort.orders().size() > 1);
        return new CutoffPushdown(
                ScanPushdown.of(sort.input(), key, new ScanFilter.WithinCutoff(0, cutoff))
                        .plan(),
                cutoff);
    }

    private static boolean hasKernels(DataType type) {
        return type != Primitive.VOID && !(type instanceof NestedType) && type.carrier() != Carrier.WIDE;
    }
}
