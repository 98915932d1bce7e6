/// Turns Spark SQL text into statements over unresolved plans. Start at [SqlParser]; the grammar is `SparkSql.g4`.
///
/// Nothing here reads a catalog or knows a column's type.
@NullMarked
package dev.ingot.planner.parser;

import org.jspecify.annotations.NullMarked;
