package dev.ingot.spark.plan;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.ingot.spark.translate.Translator;
import java.util.IdentityHashMap;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.InputFileBlockLength;
import org.apache.spark.sql.catalyst.expressions.InputFileBlockStart;
import org.apache.spark.sql.catalyst.expressions.InputFileName;
import org.apache.spark.sql.execution.CollectMetricsExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.GenerateExec;
import org.apache.spark.sql.execution.LimitExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.UnionExec;
import org.apache.spark.sql.execution.exchange.Exchange;
import org.apache.spark.sql.execution.streaming.operators.stateful.EventTimeWatermarkExec;
import org.apache.spark.sql.execution.streaming.operators.stateful.StatefulOperator;
import scala.runtime.BoxedUnit;

/// The operators of a plan that must take their rows as Spark's do: one at a time, and once. Ingot reads a batch
/// ahead, and reads an input again if memory ran short.
final class RowAtATime {
    private final IdentityHashMap<SparkPlan, String> reasons = new IdentityHashMap<>();

    RowAtATime(SparkPlan plan) {
        // Spark's scan tells such a function its file through the thread, as each row passes.
        boolean readsFileNames = plan.exists(node -> node.expressions()
                .exists(root -> root.exists(part -> part instanceof InputFileName
                        || part instanceof InputFileBlockStart
                        || part instanceof InputFileBlockLength)));
        plan.foreach(node -> {
            if (readsFileNames) {
                reasons.put(node, "a function asks for the name or the place of a row's file");
            } else if (node instanceof LimitExec limit && limit.limit() >= 0) {
                markFailing(node.children().head());
            }
            return BoxedUnit.UNIT;
        });
        markWatched(plan);
    }

    Optional<String> reason(SparkPlan operator) {
        return Optional.ofNullable(reasons.get(operator));
    }

    /// Marks what a limit stops early and could fail on a later row, with all between the two. Tells if there is any.
    private boolean markFailing(SparkPlan node) {
        boolean computes = node instanceof ProjectExec || node instanceof FilterExec;
        boolean fails = computes && Translator.canFail(node);
        if (computes
                || node instanceof UnionExec
                || node instanceof GenerateExec
                || Fragment.broadcastSide(node).isPresent()) {
            for (SparkPlan child : asJava(node.children())) {
                fails |= markFailing(child);
            }
        }
        if (fails && Translator.refusal(node, node.conf()).isEmpty()) {
            reasons.put(node, "a row past the limit could raise an error");
        }
        return fails;
    }

    /// Marks the rest of a stage above an operator that takes note of its rows. Tells if the node is in such a part.
    private boolean markWatched(SparkPlan node) {
        boolean above = false;
        for (SparkPlan child : asJava(node.children())) {
            above |= markWatched(child);
        }
        if (node instanceof Exchange) {
            return false;
        }
        if (above) {
            reasons.put(node, "its input is observed, or keeps a stream's state");
        }
        return above
                || node instanceof CollectMetricsExec
                || node instanceof EventTimeWatermarkExec
                || node instanceof StatefulOperator;
    }
}
