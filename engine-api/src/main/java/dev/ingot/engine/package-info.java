/// What stands behind the API: the state of engines and sessions, and the driving of a statement through its stages.
/// Start at [Commands]; [Run] owns what one statement holds.
///
/// - Every failure here is a `QueryException` or a bug. The API turns both into its own exception.
/// - A table never changes. A command builds a new one and swaps it in, and the old one goes with its last reader.
@NullMarked
package dev.ingot.engine;

import org.jspecify.annotations.NullMarked;
