/// Spark as a peer, with and without the plug-in. Start at [SparkComparison].
///
/// Spark runs in child JVMs, which listen on loopback only. So this module needs nothing of Spark to be built.
@NullMarked
package dev.ingot.jmh.spark;

import org.jspecify.annotations.NullMarked;
