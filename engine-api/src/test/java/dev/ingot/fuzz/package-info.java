/// A fuzzer for wrong answers: random tables, settings and queries, checked against DuckDB and against Ingot itself.
///
/// Start at [dev.ingot.fuzz.QueryFuzzer]. [dev.ingot.fuzz.Generator] leads to the grammar.
///
/// - A query has one right answer: ties are broken, sums are exact, and an operator that can fail is either proved
///   safe or stands where every row must reach it.
/// - Every column has a name that no other in the query has, so no step of shrinking makes a name mean something else.
@NullMarked
package dev.ingot.fuzz;

import org.jspecify.annotations.NullMarked;
