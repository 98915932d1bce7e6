package dev.ingot.spark.plan;

import dev.ingot.codegen.QueryExecution;
import dev.ingot.codegen.SharedBuild;
import dev.ingot.planner.physical.PhysicalJoin;
import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.planner.physical.PhysicalProject;
import dev.ingot.planner.physical.PhysicalScan;
import dev.ingot.planner.physical.Replanner;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.spark.data.IngotPlan;
import dev.ingot.spark.data.Inputs;
import dev.ingot.spark.exchange.BroadcastTable;
import dev.ingot.spark.exchange.IngotBroadcastExec;
import dev.ingot.spark.host.TaskHost;
import dev.ingot.spark.translate.Translator;
import java.io.Serializable;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.optimizer.BuildLeft$;
import org.apache.spark.sql.catalyst.optimizer.BuildSide;
import org.apache.spark.sql.execution.ScalarSubquery;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.joins.BaseJoinExec;
import org.apache.spark.sql.execution.joins.BroadcastHashJoinExec;
import org.apache.spark.sql.execution.joins.BroadcastNestedLoopJoinExec;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/// A run of operators as it travels to the executors: Spark's own, with values for their subqueries, down to [Input]s.
record Fragment(UUID id, SparkPlan operators) implements Serializable {
    /// Cuts out the run that starts at `top`, and adds the inputs that are not broadcast to `streamed`. It waits for
    /// subqueries and broadcasts.
    static Fragment cut(SparkPlan top, List<RDD<?>> streamed) {
        return new Fragment(UUID.randomUUID(), detach(top, streamed));
    }

    static Optional<SparkPlan> broadcastSide(SparkPlan operator) {
        return switch (operator) {
            case BroadcastHashJoinExec join -> Optional.of(side(join, join.buildSide()));
            case BroadcastNestedLoopJoinExec join -> Optional.of(side(join, join.buildSide()));
            default -> Optional.empty();
        };
    }

    /// Plans the run for one task, now that the sizes of its inputs are known.
    QueryExecution prepare(List<TableSource> streamed, TaskHost host, Allocator memory) {
        IdentityHashMap<TableSource, BroadcastTable> broadcasts = new IdentityHashMap<>();
        PhysicalPlan plan = Translator.plan(operators, node -> {
            if (!(node instanceof Input input)) {
                return Optional.empty();
            }
            if (input.broadcast == null) {
                return Optional.of(streamed.get(input.index));
            }
            TableSource table = input.broadcast.value().source(host);
            broadcasts.put(table, input.broadcast.value());
            return Optional.of(table);
        });
        QueryExecution execution =
                new QueryExecution(plan, host.resources().withAllocator(memory), TaskHost.classes(), Replanner.NONE);
        plan.forEach(node -> {
            if (node instanceof PhysicalJoin join && join.isBuildReusable()) {
                soleSource(join.build()).map(broadcasts::get).ifPresent(rows -> lend(rows, join, execution));
            }
        });
        return execution;
    }

    private static Optional<TableSource> soleSource(PhysicalPlan plan) {
        return switch (plan) {
            case PhysicalProject project -> soleSource(project.input());
            case PhysicalScan scan -> Optional.of(scan.source());
            default -> Optional.empty();
        };
    }

    /// All the tasks of a stage number their columns alike, so an executor builds each broadcast join's table once.
    private void lend(BroadcastTable rows, PhysicalJoin join, QueryExecution execution) {
        SharedBuild shared = rows.derived(
                List.of(id, join.build().output()),
                SharedBuild.class,
                owner -> new SharedBuild(join, owner, TaskHost.classes()));
        if (shared.serves(join)) {
            execution.borrow(join.id(), shared);
        }
    }

    private static SparkPlan side(BaseJoinExec join, BuildSide side) {
        return side instanceof BuildLeft$ ? join.left() : join.right();
    }

    private static SparkPlan detach(SparkPlan node, List<RDD<?>> streamed) {
        if (node instanceof IngotOperatorExec taken) {
            taken.waitForSubqueries();
            return taken.operator()
                    .mapChildren(child -> detach(child, streamed))
                    .mapExpressions(Fragment::withValues);
        }
        Optional<IngotBroadcastExec> broadcast = IngotBroadcastExec.under(node);
        if (broadcast.isPresent()) {
            return new Input(node.output(), Input.BROADCAST, broadcast.get().table());
        }
        streamed.add(Inputs.of(node));
        return new Input(node.output(), streamed.size() - 1, null);
    }

    private static Expression withValues(Expression expression) {
        return expression instanceof ScalarSubquery subquery
                ? subquery.toLiteral()
                : expression.mapChildren(Fragment::withValues);
    }

    /// Where rows enter: a broadcast, or the task's partition of the streamed input with this index.
    private static final class Input extends IngotPlan {
        static final int BROADCAST = -1;

        private static final long serialVersionUID = 1;

        private final Seq<Attribute> output;
        private final int index;
        private final @Nullable Broadcast<BroadcastTable> broadcast;

        Input(Seq<Attribute> output, int index, @Nullable Broadcast<BroadcastTable> broadcast) {
            this.output = output;
            this.index = index;
            this.broadcast = broadcast;
        }

        @Override
        protected List<Object> arguments() {
            return List.of(index, Optional.ofNullable(broadcast));
        }

        @Override
        public Seq<Attribute> output() {
            return output;
        }

        @Override
        public Seq<SparkPlan> children() {
            return scala.collection.immutable.List$.MODULE$.empty();
        }

        @Override
        public SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> children) {
            return this;
        }
    }
}
