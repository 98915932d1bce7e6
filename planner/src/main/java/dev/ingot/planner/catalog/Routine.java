package dev.ingot.planner.catalog;

import dev.ingot.planner.expr.Literal;
import dev.ingot.runtime.host.JavaAggregator;
import dev.ingot.runtime.host.JavaScalar;
import dev.ingot.runtime.source.TableSource;
import java.util.List;
import java.util.function.Function;

/// A function that the host program has defined.
public sealed interface Routine {
    record Scalar(JavaScalar function) implements Routine {}

    record Aggregate(JavaAggregator function) implements Routine {}

    /// A function for the FROM clause.
    ///
    /// @param open gives the rows for constant arguments
    record Table(Function<List<Literal>, TableSource> open) implements Routine {}
}
