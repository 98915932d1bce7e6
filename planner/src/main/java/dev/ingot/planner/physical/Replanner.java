package dev.ingot.planner.physical;

import java.util.Optional;

/// Adaptive execution: changes what is left of a plan once a stage's true size is known.
public interface Replanner {
    Replanner NONE = (remaining, finished) -> Optional.empty();

    /// A better plan for the rest of the query, if there is one.
    ///
    /// @param remaining the plan, or a shared subplan's definition, with `finished` already in place of its subtree
    Optional<Replanned> replan(PhysicalPlan remaining, StageScan finished);

    /// A plan with the same output, and the decision in words.
    record Replanned(PhysicalPlan plan, String decision) {}
}
