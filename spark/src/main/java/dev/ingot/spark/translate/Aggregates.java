package dev.ingot.spark.translate;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Final$;
import org.apache.spark.sql.catalyst.expressions.aggregate.Partial$;
import org.apache.spark.sql.catalyst.expressions.aggregate.PartialMerge$;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.aggregate.HashAggregateExec;
import org.apache.spark.sql.execution.aggregate.ObjectHashAggregateExec;
import org.apache.spark.sql.execution.aggregate.SortAggregateExec;

/// Translates an aggregate, in whichever of its phases each of its functions is.
final class Aggregates {
    private Aggregates() {}

    static Relation translate(BaseAggregateExec aggregate, Translator translator) {
        if (aggregate.isStreaming()
                || !(aggregate instanceof HashAggregateExec
                        || aggregate instanceof SortAggregateExec
                        || aggregate instanceof ObjectHashAggregateExec)) {
            throw QueryException.unsupported("an aggregate of streams or sessions");
        }
        AttributeIds ids = translator.ids();
        Scope scope = translator.scope(aggregate.child());
        List<Assignment> keys = Lists.map(
                scope.translateAll(aggregate.groupingExpressions()), key -> new Assignment(ids.freshFor(key), key));
        List<AggregateExpression> functions = asJava(aggregate.aggregateExpressions());
        Iterator<Attribute> buffers = inputBuffers(functions, scope.rows().columns());
        Calls calls = new Calls(ids);
        List<Expr> values = new ArrayList<>();
        for (AggregateExpression function : functions) {
            Buffering buffering = Buffering.of(function.aggregateFunction());
            List<Expr> state = readsBuffer(function)
                    ? buffering.merge(
                            Stream.<Expr>generate(buffers::next)
                                    .limit(bufferSize(function))
                                    .toList(),
                            calls)
                    : update(buffering, function, scope, calls);
            values.addAll(givesBuffer(function) ? buffering.buffer(state) : List.of(buffering.result(state)));
        }
        // Spark asks for no distribution of the input where a later aggregate merges the groups.
        boolean partial = aggregate.requiredChildDistributionExpressions().isEmpty()
                && !keys.isEmpty()
                && Lists.all(functions, Aggregates::givesBuffer);
        Plan grouped = new Aggregate(scope.plan(), keys, calls.all(), partial);
        if (Lists.any(functions, Aggregates::givesBuffer)) {
            return Relation.of(grouped, Lists.concat(Assignment.targets(keys), values), ids);
        }
        Scope results = translator
                .scope(aggregate.groupingExpressions(), new Relation(grouped))
                .naming(asJava(aggregate.aggregateAttributes()), values);
        return Relation.of(grouped, results.translateAll(aggregate.resultExpressions()), ids);
    }

    /// Spark has made the rows distinct by then, if the function asks for that.
    static List<Expr> update(Buffering buffering, AggregateExpression function, Scope scope, Calls calls) {
        return buffering.update(scope.operands(function.aggregateFunction()), filter(function, scope), calls);
    }

    static Expr filter(AggregateExpression function, Scope scope) {
        return function.filter().isDefined() ? scope.translate(function.filter().get()) : Literal.TRUE;
    }

    /// The buffers are the input's last columns, whatever they are called there.
    private static Iterator<Attribute> inputBuffers(List<AggregateExpression> functions, List<Attribute> input) {
        int count = functions.stream()
                .filter(Aggregates::readsBuffer)
                .mapToInt(Aggregates::bufferSize)
                .sum();
        return input.listIterator(input.size() - count);
    }

    private static int bufferSize(AggregateExpression function) {
        return function.aggregateFunction().aggBufferAttributes().size();
    }

    private static boolean readsBuffer(AggregateExpression function) {
        return function.mode() instanceof PartialMerge$ || function.mode() instanceof Final$;
    }

    private static boolean givesBuffer(AggregateExpression function) {
        return function.mode() instanceof PartialMerge$ || function.mode() instanceof Partial$;
    }
}
