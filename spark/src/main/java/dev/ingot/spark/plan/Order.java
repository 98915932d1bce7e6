package dev.ingot.spark.plan;

import org.apache.spark.sql.catalyst.expressions.aggregate.First;
import org.apache.spark.sql.catalyst.expressions.aggregate.Last;
import org.apache.spark.sql.execution.LimitExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.aggregate.HashAggregateExec;
import org.apache.spark.sql.execution.aggregate.ObjectHashAggregateExec;
import org.apache.spark.sql.execution.aggregate.SortAggregateExec;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.apache.spark.sql.execution.joins.BaseJoinExec;
import org.apache.spark.sql.execution.joins.SortMergeJoinExec;
import org.apache.spark.sql.execution.window.WindowExec;
import org.apache.spark.sql.execution.window.WindowGroupLimitExec;

/// What the operators above need of the order of a node's rows.
enum Order {
    /// The order that Spark's operator promises.
    KEPT,
    /// None, but sorts stay.
    FREE,
    /// None, and the sorts that Spark planned for an operator which Ingot has taken go.
    UNWANTED;

    /// Whether the rows of Ingot's operator may come in another order than Spark's would.
    static boolean isLostIn(SparkPlan operator) {
        return operator instanceof BaseJoinExec
                || operator instanceof BaseAggregateExec
                || operator instanceof WindowExec
                || operator instanceof WindowGroupLimitExec;
    }

    /// What an operator needs of its inputs, if Ingot runs it.
    Order below(SparkPlan operator) {
        return switch (operator) {
            case SortAggregateExec aggregate -> picksByPosition(aggregate) ? FREE : UNWANTED;
            case SortMergeJoinExec _, WindowExec _, WindowGroupLimitExec _ -> UNWANTED;
            case BaseJoinExec _ -> this == UNWANTED ? UNWANTED : FREE;
            case BaseAggregateExec _, SortExec _ -> FREE;
            case LimitExec _ -> KEPT;
            default -> this;
        };
    }

    /// What an operator needs of its inputs, if Spark runs it.
    static Order belowSparks(SparkPlan operator) {
        return switch (operator) {
            case Exchange _, SortExec _, HashAggregateExec _, ObjectHashAggregateExec _ -> FREE;
            default -> KEPT;
        };
    }

    private static boolean picksByPosition(SortAggregateExec aggregate) {
        return aggregate
                .aggregateExpressions()
                .exists(call -> call.aggregateFunction() instanceof First || call.aggregateFunction() instanceof Last);
    }
}
