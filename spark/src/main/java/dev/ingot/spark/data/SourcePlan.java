package dev.ingot.spark.data;

import dev.ingot.runtime.source.TableSource;
import org.apache.spark.rdd.RDD;

/// An operator that can give its rows as tables, so that a pipeline reads only the rows and columns that it needs.
public interface SourcePlan {
    /// One table for each partition.
    RDD<TableSource> sources();
}
