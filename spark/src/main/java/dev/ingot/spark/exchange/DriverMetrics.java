package dev.ingot.spark.exchange;

import dev.ingot.spark.data.Rdds;
import java.util.List;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.catalyst.expressions.AttributeMap$;
import org.apache.spark.sql.catalyst.plans.logical.Statistics;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;
import scala.Option;
import scala.math.BigInt;

/// What an exchange tells Spark's planner and its user interface.
final class DriverMetrics {
    private DriverMetrics() {}

    static void post(SparkPlan plan, SQLMetric... metrics) {
        SparkContext context = plan.sparkContext();
        SQLMetrics.postDriverMetricUpdates(
                context, context.getLocalProperty(SQLExecution.EXECUTION_ID_KEY()), Rdds.seq(List.of(metrics)));
    }

    /// The size is at least that of as many of Spark's rows, a word for each column and one for the NULLs. Narrow
    /// batches would otherwise have Spark broadcast far more rows than its threshold is meant to allow.
    static Statistics statistics(SparkPlan exchange) {
        long rows = exchange.longMetric("numOutputRows").value();
        long bytes = exchange.longMetric("dataSize").value();
        return new Statistics(
                BigInt.apply(
                        Math.max(bytes, rows * Long.BYTES * (exchange.output().size() + 1))),
                Option.apply(BigInt.apply(rows)),
                AttributeMap$.MODULE$.empty(),
                false);
    }
}
