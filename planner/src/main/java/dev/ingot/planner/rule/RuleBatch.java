package dev.ingot.planner.rule;

import java.util.List;

/// Rewrites that run together. Neighbouring rules share one walk of the plan, and a [Pass] runs between walks.
///
/// @param maxIterations how often one place may be rewritten; with 1, each rule is tried once, children first
public record RuleBatch(String name, int maxIterations, List<Rewrite> rewrites) {
    private static final int FIXED_POINT_CAP = 100;

    /// Visits each operator once, after its inputs, and tries each rule on it in order.
    public static RuleBatch once(String name, Rewrite... rewrites) {
        return new RuleBatch(name, 1, List.of(rewrites));
    }

    /// Tries the rules on each operator, before its inputs and again whenever they change, until all decline.
    public static RuleBatch fixedPoint(String name, Rewrite... rewrites) {
        return fixedPoint(name, List.of(rewrites));
    }

    public static RuleBatch fixedPoint(String name, List<Rewrite> rewrites) {
        return new RuleBatch(name, FIXED_POINT_CAP, rewrites);
    }

    boolean repeats() {
        return maxIterations > 1;
    }
}
