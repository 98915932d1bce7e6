/// The states of aggregates that generated code does not spell out itself, and the functions that finish them.
///
/// Start at [Aggregator]. One state serves many SQL names: each is a state and a scalar function of its bytes.
///
/// - A state lies in its group's row, and starts as zeros. What does not fit there lies in an arena of the query.
/// - Merging and finishing never change the state that they read, so it may be read again, by any thread.
@NullMarked
package dev.ingot.runtime.aggregate;

import org.jspecify.annotations.NullMarked;
