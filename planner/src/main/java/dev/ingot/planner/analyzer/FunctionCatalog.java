package dev.ingot.planner.analyzer;

import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.function.FunctionFamily;
import dev.ingot.runtime.function.FunctionSummary;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/// Every function that SQL can call, for `SHOW FUNCTIONS`, `DESCRIBE FUNCTION` and docs/functions.md. Resolving a call
/// does not read it.
///
/// A function enters by the [SqlFunction] on the code that implements it: in a class of a [FunctionFamily], or in one
/// of the analyzer's classes that are listed here.
public final class FunctionCatalog {
    private static final List<FunctionSummary> ALL = Stream.concat(
                    Arrays.stream(FunctionFamily.values()).map(FunctionFamily::summaries),
                    Stream.of(
                            category(
                                    "Conditions and conversions",
                                    FunctionExpansions.class,
                                    ScalarCalls.class,
                                    FunctionResolver.class),
                            category("Arrays and maps", NestedConstructors.class, CollectionCalls.class),
                            category("Functions of lambdas", HigherOrderResolver.class),
                            category("Generators", GeneratorCall.class),
                            category(
                                    "Aggregates",
                                    BasicAggregates.class,
                                    StatisticalAggregates.class,
                                    CollectingAggregates.class,
                                    DistributionAggregates.class),
                            category("Window functions", WindowResolver.class, TimeWindowing.class)))
            .flatMap(List::stream)
            .toList();

    private FunctionCatalog() {}

    /// By category, and by name within each. A name may be in several categories, as `reverse` is.
    public static List<FunctionSummary> all() {
        return ALL;
    }

    public static List<String> names() {
        return ALL.stream().map(FunctionSummary::name).distinct().sorted().toList();
    }

    /// Each meaning of a name.
    ///
    /// @throws QueryException if there is no such function
    public static List<FunctionSummary> describe(String name) {
        String key = name.toLowerCase(Locale.ROOT);
        List<FunctionSummary> found =
                Lists.filter(ALL, summary -> summary.name().equals(key));
        if (found.isEmpty()) {
            throw SparkFunctions.missing(key, List.of());
        }
        return found;
    }

    private static List<FunctionSummary> category(String title, Class<?>... owners) {
        return FunctionSummary.declaredIn(title, List.of(owners));
    }
}
