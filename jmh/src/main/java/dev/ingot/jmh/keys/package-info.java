/// Grouping and joining on random keys, through SQL and beside DuckDB. Start at [KeyComparison].
@NullMarked
package dev.ingot.jmh.keys;

import org.jspecify.annotations.NullMarked;
