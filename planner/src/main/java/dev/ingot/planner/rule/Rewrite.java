package dev.ingot.planner.rule;

/// Something that a [RuleBatch] runs: a [Rule], an [ExprRule] or a [Pass].
public sealed interface Rewrite permits Rule, ExprRule, Pass {
    /// The name by which it is traced and disabled.
    default String name() {
        return getClass().getSimpleName();
    }

    /// Whether plans cannot run without it, so that no setting turns it off.
    default boolean mandatory() {
        return false;
    }
}
