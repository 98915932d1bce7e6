package dev.ingot.spark.plan;

import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/// An operator that runs as a part of the [IngotPipelinesExec] above it.
public final class IngotOperatorExec extends WrappingExec {
    private static final long serialVersionUID = 1;

    IngotOperatorExec(SparkPlan operator) {
        super(operator);
    }

    @Override
    SparkPlan around(SparkPlan other) {
        return new IngotOperatorExec(other);
    }

    /// Spark never asks, but whoever takes a plan apart may.
    @Override
    public RDD<ColumnarBatch> doExecuteColumnar() {
        return new IngotPipelinesExec(this).executeColumnar();
    }
}
