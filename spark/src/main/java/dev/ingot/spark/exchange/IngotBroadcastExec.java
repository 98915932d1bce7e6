package dev.ingot.spark.exchange;

import dev.ingot.spark.data.IngotNode;
import dev.ingot.spark.data.Inputs;
import dev.ingot.spark.data.SparkTypes;
import java.util.Optional;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.BroadcastQueryStageExec;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeExec;
import org.apache.spark.sql.execution.exchange.ReusedExchangeExec;

/// Spark's `BroadcastExchangeExec`, but of batches. [BatchBroadcast] does its work.
public interface IngotBroadcastExec extends IngotNode {
    /// Waits until the rows have been collected.
    Broadcast<BroadcastTable> table();

    static BroadcastExchangeExec of(BroadcastExchangeExec exchange, SparkPlan child) {
        return BatchBroadcast.NODE.create(exchange, child);
    }

    /// Why the exchange must stay Spark's, if it must.
    static Optional<String> refusal(BroadcastExchangeExec exchange) {
        return SparkTypes.refusal(exchange.schema());
    }

    /// The broadcast that a join's build side stands for, if it is Ingot's.
    static Optional<IngotBroadcastExec> under(SparkPlan buildSide) {
        return switch (Inputs.withoutTransitions(buildSide)) {
            case IngotBroadcastExec own -> Optional.of(own);
            case BroadcastQueryStageExec stage -> under(stage.plan());
            case ReusedExchangeExec reused -> under(reused.child());
            default -> Optional.empty();
        };
    }
}
