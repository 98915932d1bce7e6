package dev.ingot.spark.data;

import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/// An operator that makes batches, and rows of them where Spark asks for rows. It does for a Java class what Scala does
/// for a case class, on which Spark's trees rely.
public abstract class IngotPlan extends SparkPlan implements IngotNode {
    private static final long serialVersionUID = 1;

    /// The arguments of the constructor, in order.
    protected abstract List<Object> arguments();

    public static RDD<InternalRow> rowsOf(SparkPlan columnar) {
        StructType schema = columnar.schema();
        return Rdds.mapPartitions(
                columnar.executeColumnar(), InternalRow.class, batches -> IngotBatch.rows(batches, schema));
    }

    @Override
    public boolean supportsColumnar() {
        return true;
    }

    @Override
    public boolean supportsRowBased() {
        return true;
    }

    @Override
    public RDD<InternalRow> doExecute() {
        return rowsOf(this);
    }

    @Override
    public final int productArity() {
        return arguments().size();
    }

    @Override
    public final Object productElement(int index) {
        return arguments().get(index);
    }

    @Override
    public final boolean canEqual(Object other) {
        return getClass().isInstance(other);
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof IngotPlan plan && canEqual(plan) && arguments().equals(plan.arguments());
    }

    @Override
    public final int hashCode() {
        return super.hashCode();
    }
}
