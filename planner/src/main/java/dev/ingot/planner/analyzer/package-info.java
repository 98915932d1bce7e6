/// Resolves names and types. Start at [Analyzer], which lists the rules; [ExpressionResolver] does the expressions.
///
/// - Resolution runs from the leaves up, once. A finished subtree is wrapped in a [Resolved], which carries the names
///   that the operator above may use, and each rule replaces an unresolved operator whose inputs are all `Resolved`.
/// - A subquery, CTE or view is analyzed by a run of its own, in an [Environment] that says what it can see.
/// - An error is raised where it is found, with its place in the text.
@NullMarked
package dev.ingot.planner.analyzer;

import org.jspecify.annotations.NullMarked;
