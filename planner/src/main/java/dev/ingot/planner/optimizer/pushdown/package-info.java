/// Rules that move predicates, semi joins and limits towards the scans, and derive more predicates to move.
///
/// The conjuncts of a predicate are tested in order, so each guards those after it. `ConjunctSplit` decides which may
/// move, and every rule here goes through it or checks `Failures` itself.
@NullMarked
package dev.ingot.planner.optimizer.pushdown;

import org.jspecify.annotations.NullMarked;
