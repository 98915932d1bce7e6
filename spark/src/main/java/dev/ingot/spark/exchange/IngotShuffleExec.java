package dev.ingot.spark.exchange;

import dev.ingot.spark.data.IngotNode;
import dev.ingot.spark.data.SparkTypes;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.physical.HashPartitioning;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.catalyst.plans.physical.RangePartitioning;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;

/// Spark's `ShuffleExchangeExec`, but with batches for records. [BatchShuffle] does its work.
public interface IngotShuffleExec extends IngotNode {
    static ShuffleExchangeExec of(ShuffleExchangeExec exchange, SparkPlan child) {
        return BatchShuffle.NODE.create(exchange, child);
    }

    /// Why the exchange must stay Spark's, if it must.
    static Optional<String> refusal(ShuffleExchangeExec exchange) {
        Partitioning partitioning = exchange.outputPartitioning();
        if (exchange.pipelined()) {
            return Optional.of("a pipelined shuffle");
        }
        // Spark sorts rows before it deals them round, so that a task that runs again gives each the same place.
        if (partitioning.numPartitions() > 1
                && !(partitioning instanceof HashPartitioning || partitioning instanceof RangePartitioning)) {
            return Optional.of(partitioning.getClass().getSimpleName());
        }
        // Spark notices by checksums of rows that a task which ran again gave others, and then repeats the stage.
        if (!isDeterministic(exchange)) {
            return Optional.of("rows that could differ if a task runs again");
        }
        return SparkTypes.refusal(exchange.schema());
    }

    private static boolean isDeterministic(SparkPlan stage) {
        return stage.expressions().forall(Expression::deterministic)
                && stage.children().forall(child -> child instanceof Exchange || isDeterministic(child));
    }
}
