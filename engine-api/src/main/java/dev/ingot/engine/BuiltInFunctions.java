package dev.ingot.engine;

import dev.ingot.planner.analyzer.FunctionCatalog;
import dev.ingot.runtime.function.FunctionSummary;
import java.util.List;

/// Shows the planner's list of functions to the layers that cannot see the planner.
public final class BuiltInFunctions {
    private BuiltInFunctions() {}

    public static List<FunctionSummary> all() {
        return FunctionCatalog.all();
    }
}
