package dev.ingot.spark.plan;

import dev.ingot.spark.data.IngotPlan;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.joins.ShuffledJoin;
import scala.Function1;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/// Stands in the tree for an operator of Spark's, and answers as that would. Since Spark no longer sees the operator
/// itself, it neither generates code for it nor converts its inputs to rows.
abstract class WrappingExec extends IngotPlan {
    private static final long serialVersionUID = 1;

    private final SparkPlan operator;

    WrappingExec(SparkPlan operator) {
        this.operator = operator;
    }

    /// Spark's operator, over this node's children.
    final SparkPlan operator() {
        return operator;
    }

    abstract SparkPlan around(SparkPlan other);

    /// Spark finds a node's subqueries among these.
    @Override
    protected final List<Object> arguments() {
        return List.of(operator, operator.expressions());
    }

    @Override
    public final Seq<Attribute> output() {
        return operator.output();
    }

    @Override
    public final AttributeSet producedAttributes() {
        return operator.producedAttributes();
    }

    @Override
    public final AttributeSet references() {
        return operator.references();
    }

    @Override
    public final Partitioning outputPartitioning() {
        return operator.outputPartitioning();
    }

    @Override
    public final Seq<SortOrder> outputOrdering() {
        return Order.isLostIn(operator) ? super.outputOrdering() : operator.outputOrdering();
    }

    @Override
    public final Seq<SparkPlan> children() {
        return operator.children();
    }

    @Override
    public final SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> children) {
        return around(operator.withNewChildren(children));
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // an unchanged operator is the very same object
    public final SparkPlan mapExpressions(Function1<Expression, Expression> rewrite) {
        SparkPlan rewritten = operator.mapExpressions(rewrite);
        return rewritten == operator ? this : around(rewritten);
    }

    @Override
    public final SparkPlan doCanonicalize() {
        return around(operator.canonicalized());
    }

    /// Joins and aggregates hash, whatever Spark's would have done.
    @Override
    public final String nodeName() {
        return "Ingot"
                + switch (operator) {
                    case ShuffledJoin join -> join.isSkewJoin() ? "ShuffledJoin(skew=true)" : "ShuffledJoin";
                    case BaseAggregateExec _ -> "Aggregate";
                    default -> operator.nodeName();
                };
    }

    @Override
    public final String simpleString(int maxFields) {
        return operator.simpleString(maxFields).replaceFirst("^!?\\w+(\\(skew=true\\))?", nodeName());
    }

    @Override
    public final String verboseStringWithOperatorId() {
        return operator.verboseStringWithOperatorId().replaceFirst("(?m)^\\(unknown\\) .*$", formattedNodeName());
    }
}
