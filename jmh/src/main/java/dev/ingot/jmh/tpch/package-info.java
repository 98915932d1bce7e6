/// TPC-H beside DuckDB. Start at [TpchComparison], the command; [Race] holds the method of measuring.
@NullMarked
package dev.ingot.jmh.tpch;

import org.jspecify.annotations.NullMarked;
