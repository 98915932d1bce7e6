/// The TPC-DS demonstration behind `ingot tpcds`, and the data and queries that tests and benchmarks share with it.
/// Start at [TpcdsTable].
@NullMarked
package dev.ingot.cli.tpcds;

import org.jspecify.annotations.NullMarked;
