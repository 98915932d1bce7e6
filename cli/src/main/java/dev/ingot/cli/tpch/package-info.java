/// The TPC-H demonstration behind `ingot tpch`, and the data and queries that tests and benchmarks share with it.
/// Start at [TpchData].
@NullMarked
package dev.ingot.cli.tpch;

import org.jspecify.annotations.NullMarked;
