package dev.ingot.spark.plan;

import dev.ingot.spark.data.IngotPlan;
import dev.ingot.spark.data.Rdds;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/// The head of a run of [IngotOperatorExec]s, which each task executes as one query.
public final class IngotPipelinesExec extends IngotPlan {
    private static final long serialVersionUID = 1;

    private final SparkPlan child;
    private transient @Nullable Meters meters;

    IngotPipelinesExec(SparkPlan child) {
        this.child = child;
    }

    @Override
    protected List<Object> arguments() {
        return List.of(child);
    }

    @Override
    public RDD<ColumnarBatch> doExecuteColumnar() {
        List<RDD<?>> inputs = new ArrayList<>();
        Fragment fragment = Fragment.cut(child, inputs);
        return new PipelinesRdd(sparkContext(), inputs, fragment, meters());
    }

    @Override
    public scala.collection.immutable.Map<String, SQLMetric> metrics() {
        return meters().byName();
    }

    private synchronized Meters meters() {
        if (meters == null) {
            meters = Meters.of(sparkContext());
        }
        return meters;
    }

    @Override
    public Seq<Attribute> output() {
        return child.output();
    }

    @Override
    public Partitioning outputPartitioning() {
        return child.outputPartitioning();
    }

    @Override
    public Seq<SortOrder> outputOrdering() {
        return child.outputOrdering();
    }

    @Override
    public Seq<SparkPlan> children() {
        return Rdds.seq(List.of(child));
    }

    @Override
    public SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> children) {
        return new IngotPipelinesExec(children.head());
    }

    @Override
    public SparkPlan doCanonicalize() {
        return new IngotPipelinesExec(child.canonicalized());
    }
}
