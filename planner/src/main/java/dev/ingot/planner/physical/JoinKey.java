package dev.ingot.planner.physical;

import dev.ingot.planner.expr.Expr;

/// An equality between the sides of a join, of one type. If `nullSafe`, NULL matches NULL.
public record JoinKey(Expr probe, Expr build, boolean nullSafe) {}
