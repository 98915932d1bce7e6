/// TPC-DS beside DuckDB. Start at [TpcdsComparison].
@NullMarked
package dev.ingot.jmh.tpcds;

import org.jspecify.annotations.NullMarked;
