package dev.ingot.spark.plan;

import dev.ingot.spark.data.IngotNode;
import dev.ingot.spark.exchange.IngotBroadcastExec;
import dev.ingot.spark.exchange.IngotShuffleExec;
import dev.ingot.spark.scan.IngotScanExec;
import dev.ingot.spark.translate.Translator;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.physical.RangePartitioning;
import org.apache.spark.sql.catalyst.plans.physical.SinglePartition$;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.execution.BaseSubqueryExec;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.GlobalLimitExec;
import org.apache.spark.sql.execution.InSubqueryExec;
import org.apache.spark.sql.execution.LimitExec;
import org.apache.spark.sql.execution.LocalLimitExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.RowToColumnarExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.SubqueryBroadcastExec;
import org.apache.spark.sql.execution.TakeOrderedAndProjectExec;
import org.apache.spark.sql.execution.UnionExec;
import org.apache.spark.sql.execution.adaptive.AQEShuffleReadExec;
import org.apache.spark.sql.execution.adaptive.AdaptiveSparkPlanExec;
import org.apache.spark.sql.execution.adaptive.QueryStageExec;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeExec;
import org.apache.spark.sql.execution.exchange.ENSURE_REQUIREMENTS$;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.apache.spark.sql.internal.SQLConf;
import scala.Option;

/// Decides, operator by operator, what Ingot takes of a physical plan. What it leaves is tagged with the reason.
public final class Conversion {
    public static final TreeNodeTag<String> REASON = new TreeNodeTag<>("ingot.reason");

    private static final String NOT_WORTH_IT = "its input is Spark's rows, which cost more to convert than this saves";

    private final SQLConf settings;
    private final RowAtATime rowAtATime;

    private Conversion(SparkPlan plan, SQLConf settings) {
        this.settings = settings;
        this.rowAtATime = new RowAtATime(plan);
    }

    public static SparkPlan apply(SparkPlan plan, SQLConf settings) {
        return new Conversion(plan, settings).forSpark(plan, Order.KEPT);
    }

    /// Ingot's operators read Spark's batches and rows alike, so they need none of the transitions put under them.
    public static SparkPlan dropTransitions(SparkPlan plan) {
        return plan.mapChildren(child -> dropTransitions(
                plan instanceof IngotNode && (child instanceof ColumnarToRowExec || child instanceof RowToColumnarExec)
                        ? child.children().head()
                        : child));
    }

    /// The result may be an operator of Ingot's that its parent has yet to join or to put a head on.
    private SparkPlan convert(SparkPlan node, Order order) {
        if (node instanceof IngotNode || isPlannedElsewhere(node)) {
            return node;
        }
        Optional<String> byRows = rowAtATime.reason(node);
        if (byRows.isPresent()) {
            return leave(node, byRows.get());
        }
        return switch (node) {
            case FileSourceScanExec scan ->
                IngotScanExec.refusal(scan)
                        .map(reason -> leave(scan, reason))
                        .orElseGet(
                                () -> IngotScanExec.of((FileSourceScanExec) scan.mapExpressions(Conversion::pruning)));
            case ShuffleExchangeExec shuffle -> shuffle(shuffle, headed(convert(shuffle.child(), Order.FREE)));
            case BroadcastExchangeExec broadcast ->
                broadcast(broadcast, headed(convert(broadcast.child(), Order.FREE)));
            case UnionExec union -> {
                SparkPlan converted = union.mapChildren(child -> executable(convert(child, order)));
                yield converted.children().forall(Conversion::givesBatches)
                        ? new IngotUnionExec(converted)
                        : tagged(converted, NOT_WORTH_IT);
            }
            case TakeOrderedAndProjectExec top -> top(top);
            case SortExec sort when order == Order.UNWANTED && !sort.global() -> convert(sort.child(), order);
            default -> refusal(node).map(reason -> leave(node, reason)).orElseGet(() -> take(node, order));
        };
    }

    private static boolean isPlannedElsewhere(SparkPlan node) {
        return node instanceof QueryStageExec
                || node instanceof AQEShuffleReadExec
                || node instanceof AdaptiveSparkPlanExec;
    }

    private Optional<String> refusal(SparkPlan operator) {
        Optional<String> refusal = Translator.refusal(operator, settings);
        return refusal.isPresent()
                        || Fragment.broadcastSide(operator)
                                .map(Conversion::canBeOurs)
                                .orElse(true)
                ? refusal
                : Optional.of("its broadcast is in Spark's own form");
    }

    private static boolean canBeOurs(SparkPlan broadcast) {
        return broadcast instanceof BroadcastExchangeExec exchange
                ? IngotBroadcastExec.refusal(exchange).isEmpty()
                : IngotBroadcastExec.under(broadcast).isPresent();
    }

    private SparkPlan take(SparkPlan node, Order order) {
        SparkPlan operator = node.mapChildren(child -> convert(child, order.below(node)));
        boolean light = node instanceof ProjectExec || node instanceof FilterExec || node instanceof LimitExec;
        if (light && !givesBatches(operator.children().head())) {
            return tagged(operator, NOT_WORTH_IT);
        }
        SparkPlan taken = new IngotOperatorExec(operator);
        if (order != Order.KEPT
                || !Order.isLostIn(node)
                || node.outputOrdering().isEmpty()) {
            return taken;
        }
        SparkPlan sort = new SortExec(node.outputOrdering(), false, taken, 0);
        return refusal(sort)
                .map(reason -> tagged(sort.mapChildren(Conversion::headed), reason))
                .orElseGet(() -> new IngotOperatorExec(sort));
    }

    private SparkPlan leave(SparkPlan node, String reason) {
        return tagged(node.mapChildren(child -> forSpark(child, Order.belowSparks(node))), reason);
    }

    /// Only Spark's reader knows what the filters above it let it skip, when those are Spark's.
    private SparkPlan forSpark(SparkPlan node, Order order) {
        return node instanceof FileSourceScanExec && !(node instanceof IngotNode)
                ? tagged(node, "no operator of Ingot's reads it")
                : headed(convert(node, order));
    }

    private static SparkPlan shuffle(ShuffleExchangeExec shuffle, SparkPlan child) {
        // To find the ranges, Spark executes the input for a sample.
        boolean sampled = shuffle.outputPartitioning() instanceof RangePartitioning;
        return givesBatches(child) && IngotShuffleExec.refusal(shuffle).isEmpty()
                ? IngotShuffleExec.of(shuffle, sampled ? executable(child) : child)
                : shuffle.mapChildren(_ -> executable(child));
    }

    private static SparkPlan broadcast(BroadcastExchangeExec broadcast, SparkPlan child) {
        return canBeOurs(broadcast)
                ? IngotBroadcastExec.of(broadcast, child)
                : broadcast.mapChildren(_ -> executable(child));
    }

    /// Without adaptive execution, dynamic pruning has a copy of a join's broadcast, which runs once only if it stays
    /// equal to that.
    private static Expression pruning(Expression filter) {
        return filter instanceof InSubqueryExec in
                        && in.plan() instanceof SubqueryBroadcastExec keys
                        && keys.child() instanceof BroadcastExchangeExec exchange
                ? in.withNewPlan((BaseSubqueryExec) keys.mapChildren(_ -> broadcast(exchange, exchange.child())))
                : filter.mapChildren(Conversion::pruning);
    }

    /// Spells out what Spark does inside one operator: the best rows of each partition, and then the best of those.
    private SparkPlan top(TakeOrderedAndProjectExec top) {
        SparkPlan input = convert(top.child(), Order.FREE);
        Optional<String> refusal = refusal(new SortExec(top.sortOrder(), false, input, 0))
                .or(() -> refusal(new ProjectExec(top.projectList(), input)))
                .or(() -> givesBatches(input) ? Optional.empty() : Optional.of(NOT_WORTH_IT));
        if (refusal.isPresent()) {
            return tagged(top.mapChildren(_ -> executable(input)), refusal.get());
        }
        SparkPlan candidates = input;
        if (input.outputPartitioning().numPartitions() != 1) {
            SparkPlan best = headed(new IngotOperatorExec(new LocalLimitExec(top.limit(), sorted(top, input))));
            candidates = shuffle(
                    new ShuffleExchangeExec(
                            SinglePartition$.MODULE$, best, ENSURE_REQUIREMENTS$.MODULE$, Option.empty(), false),
                    best);
        }
        SparkPlan first =
                new IngotOperatorExec(new GlobalLimitExec(top.limit(), sorted(top, candidates), top.offset()));
        return new IngotOperatorExec(new ProjectExec(top.projectList(), first));
    }

    private static SparkPlan sorted(TakeOrderedAndProjectExec top, SparkPlan input) {
        return new IngotOperatorExec(new SortExec(top.sortOrder(), false, input, 0));
    }

    private static SparkPlan headed(SparkPlan plan) {
        return plan instanceof IngotOperatorExec ? new IngotPipelinesExec(plan) : plan;
    }

    /// Spark's own reader would run if Spark executed a scan of Ingot's.
    private static SparkPlan executable(SparkPlan plan) {
        return plan instanceof IngotScanExec ? new IngotPipelinesExec(plan) : headed(plan);
    }

    private static boolean givesBatches(SparkPlan plan) {
        return plan instanceof IngotNode || plan.supportsColumnar();
    }

    private static SparkPlan tagged(SparkPlan plan, String reason) {
        plan.setTagValue(REASON, reason);
        return plan;
    }
}
