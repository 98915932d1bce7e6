package dev.ingot.spark;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.ingot.spark.data.IngotNode;
import dev.ingot.spark.plan.Conversion;
import dev.ingot.spark.plan.IngotPipelinesExec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.spark.sql.execution.BaseSubqueryExec;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.CommandResultExec;
import org.apache.spark.sql.execution.EmptyRelationExec;
import org.apache.spark.sql.execution.InputAdapter;
import org.apache.spark.sql.execution.RowToColumnarExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.WholeStageCodegenExec;
import org.apache.spark.sql.execution.adaptive.AQEShuffleReadExec;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeLike;
import org.apache.spark.sql.execution.exchange.ReusedExchangeExec;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeLike;

/// Which of a plan's operators Ingot runs, those of its subqueries included. Exchanges are not counted, nor are the
/// nodes that only pass rows along or give none. Of an adaptive plan's stages that have not started, it tells what is
/// expected.
public record Coverage(int taken, List<Left> left) {
    /// An operator that Spark runs.
    public record Left(String name, String reason) {}

    public static Coverage of(SparkPlan executedPlan) {
        Set<SparkPlan> nodes = Collections.newSetFromMap(new IdentityHashMap<>());
        List<SparkPlan> operators = new ArrayList<>();
        collect(executedPlan, nodes, operators);
        List<Left> left = operators.stream()
                .filter(operator -> !(operator instanceof IngotNode))
                .map(operator -> new Left(
                        operator.nodeName().strip(),
                        operator.getTagValue(Conversion.REASON).getOrElse(() -> "it was planned without Ingot")))
                .toList();
        return new Coverage(operators.size() - left.size(), left);
    }

    private static void collect(SparkPlan node, Set<SparkPlan> seen, List<SparkPlan> operators) {
        if (!seen.add(node)) {
            return;
        }
        switch (node) {
            case AdaptiveSparkPlanExec adaptive -> {
                SparkPlan current = adaptive.executedPlan();
                boolean settled = current instanceof QueryStageExec || !IngotExtensions.isEnabled(node.conf());
                collect(settled ? current : Conversion.apply(current, node.conf()), seen, operators);
            }
            case QueryStageExec stage -> collect(stage.plan(), seen, operators);
            case CommandResultExec command -> collect(command.commandPhysicalPlan(), seen, operators);
            case IngotPipelinesExec _,
                    WholeStageCodegenExec _,
                    InputAdapter _,
                    ColumnarToRowExec _,
                    RowToColumnarExec _,
                    ShuffleExchangeLike _,
                    BroadcastExchangeLike _,
                    ReusedExchangeExec _,
                    AQEShuffleReadExec _,
                    EmptyRelationExec _,
                    BaseSubqueryExec _ -> {}
            default -> operators.add(node);
        }
        asJava(node.children()).forEach(child -> collect(child, seen, operators));
        asJava(node.subqueries()).forEach(subquery -> collect(subquery, seen, operators));
    }

    @Override
    public String toString() {
        return "Ingot runs " + taken + " of " + (taken + left.size()) + " operators."
                + left.stream()
                        .distinct()
                        .map(operator -> "\nSpark runs " + operator.name() + ": " + operator.reason())
                        .collect(Collectors.joining());
    }
}
