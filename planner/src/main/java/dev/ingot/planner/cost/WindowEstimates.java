package dev.ingot.planner.cost;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Frame;
import dev.ingot.planner.expr.WindowCall;
import dev.ingot.planner.plan.Window;
import dev.ingot.runtime.type.Range;
import java.util.List;

/// What is expected of a window's columns.
final class WindowEstimates {
    private WindowEstimates() {}

    static Estimate of(Window window, Estimate input) {
        double partitions = input.groups(window.spec().partition());
        double partitionRows = Math.ceil(input.rows() / partitions);
        List<Attribute> targets = window.targets();
        return new Estimate(input.rows(), column -> {
            int index = targets.indexOf(column);
            return index < 0
                    ? input.columns().find(column)
                    : switch (window.calls().get(index)) {
                        case WindowCall.Ranking ranking when ranking.function().counts() -> upTo(partitionRows);
                        case WindowCall.Ranking ranking
                        when ranking.function() == WindowCall.Rank.NTILE ->
                            upTo(Math.min(partitionRows, ranking.buckets()));
                        case WindowCall.Pick pick ->
                            ColumnEstimate.ofDistinct(input.of(pick.value()).distinct());
                        case WindowCall.Fold fold
                        when fold.frame().equals(Frame.PARTITION) -> ColumnEstimate.ofDistinct(partitions);
                        case WindowCall.Ranking _, WindowCall.Fold _ -> ColumnEstimate.unknown(input.rows());
                    };
        });
    }

    /// The numbers from 1, evenly.
    private static ColumnEstimate upTo(double greatest) {
        return ColumnEstimate.ofDistinct(greatest).narrowed(1, new Range(1, (long) greatest));
    }
}
