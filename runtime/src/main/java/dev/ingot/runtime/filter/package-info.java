/// Predicates that a scan applies before any generated code runs. Start at [ScanFilter].
///
/// - [Pruning] rules out whole runs of rows from their [Zone]s.
/// - A filter never fails, so filters may run in any order and on rows that another has dropped.
@NullMarked
package dev.ingot.runtime.filter;

import org.jspecify.annotations.NullMarked;
