package dev.ingot.spark.plan;

import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/// A union whose inputs are all batches. It only puts their partitions together, so Spark's does the work.
public final class IngotUnionExec extends WrappingExec {
    private static final long serialVersionUID = 1;

    IngotUnionExec(SparkPlan union) {
        super(union);
    }

    @Override
    SparkPlan around(SparkPlan other) {
        return new IngotUnionExec(other);
    }

    @Override
    public RDD<ColumnarBatch> doExecuteColumnar() {
        return operator().executeColumnar();
    }
}
