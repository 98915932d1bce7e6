/// Spark's scans of Parquet, with Ingot's reader. Start at [IngotScanExec].
///
/// - Spark lists, prunes and splits the files.
/// - A file that Ingot might read differently, or cannot open, goes to Spark's reader, which gives its answer or its
///   error. That depends on the file alone, so all its splits go the same way.
@NullMarked
package dev.ingot.spark.scan;

import org.jspecify.annotations.NullMarked;
