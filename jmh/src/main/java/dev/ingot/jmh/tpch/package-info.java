/// The commands that run TPC-H. Start at [TpchComparison], which races DuckDB.
@NullMarked
package dev.ingot.jmh.tpch;

import org.jspecify.annotations.NullMarked;
