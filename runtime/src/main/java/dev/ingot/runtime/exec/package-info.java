/// Morsel-driven threads. Start at [Scheduler].
///
/// - A [Task] takes short steps and never blocks, so one pool serves every running query.
/// - The thread that waits for a [Job] works on it, so a query with one thread never leaves its caller's.
@NullMarked
package dev.ingot.runtime.exec;

import org.jspecify.annotations.NullMarked;
