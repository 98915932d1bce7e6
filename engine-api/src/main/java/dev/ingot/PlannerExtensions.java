package dev.ingot;

import dev.ingot.planner.rule.Rewrite;

/// Adds optimizer rules to a session.
///
/// A rule works on the planner's own trees, in `dev.ingot.planner`, so unlike the rest of this package it may have to
/// change with any release.
public final class PlannerExtensions {
    private PlannerExtensions() {}

    /// Has `rule` rewrite each analyzed plan until it declines, before the built-in rules run.
    ///
    /// @param rule a class that implements `Rule<P>` for an operator `P`, `ExprRule<E>` for an expression, or
    ///     `Pass`. It must keep the columns of an operator and the type of an expression, which is checked.
    public static void addOptimizerRule(Session session, Rewrite rule) {
        session.state().addRule(rule);
    }
}
