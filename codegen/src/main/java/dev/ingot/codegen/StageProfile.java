package dev.ingot.codegen;

import java.util.List;

/// A part of the plan as it ran: operators that were fused, and the stages whose rows they read. Fused operators have
/// no time or row count of their own, so those are the stage's.
///
/// @param role what its reader takes it for, if not simply for its input
/// @param operators from the last to the first
/// @param pipelines the numbers of those that made its rows
public record StageProfile(
        String name,
        String role,
        List<Operator> operators,
        double estimatedRows,
        long rows,
        List<Integer> pipelines,
        List<StageProfile> inputs) {

    /// One of a stage's operators.
    ///
    /// @param depth how many unions or recursions of the stage it feeds
    /// @param text as EXPLAIN gives it
    public record Operator(int depth, String text, double estimatedRows) {}
}
