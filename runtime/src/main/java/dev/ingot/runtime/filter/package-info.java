/// Predicates that a scan applies before any generated code runs. Start at [ScanFilter], then [FilterChain].
///
/// - [Pruning] rules out whole runs of rows from their [Zone]s.
/// - [BoundFilters] makes a [Condition] of each filter. Conditions deal with NULLs and dictionaries, and leave the
///   values to a [ValueMatcher], which picks the kernel.
/// - A [Cutoff] is the one filter that changes during a scan.
/// - A filter never fails, so filters may run in any order and on rows that another has dropped.
@NullMarked
package dev.ingot.runtime.filter;

import org.jspecify.annotations.NullMarked;
