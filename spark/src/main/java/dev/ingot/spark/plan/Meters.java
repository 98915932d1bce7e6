package dev.ingot.spark.plan;

import java.io.Serializable;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;
import scala.jdk.javaapi.CollectionConverters;

/// The SQL metrics of one run of operators.
///
/// @param time includes the reading of its inputs, but not what is done with its batches
record Meters(SQLMetric rows, SQLMetric time, SQLMetric planning, SQLMetric memory) implements Serializable {
    static Meters of(SparkContext context) {
        return new Meters(
                SQLMetrics.createMetric(context, "number of output rows"),
                SQLMetrics.createNanoTimingMetric(context, "time in pipelines", -1),
                SQLMetrics.createNanoTimingMetric(context, "time to plan and to index broadcasts", -1),
                SQLMetrics.createSizeMetric(context, "peak memory", -1));
    }

    scala.collection.immutable.Map<String, SQLMetric> byName() {
        return scala.collection.immutable.Map.from(CollectionConverters.asScala(
                Map.of("numOutputRows", rows, "pipelineTime", time, "planningTime", planning, "peakMemory", memory)));
    }
}
