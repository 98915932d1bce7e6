package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Subquery;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.GroupingSets;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.type.Primitive;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Builds the aggregation of one [QueryBlock], while rewriting expressions over rows into expressions over groups.
final class AggregateBuilder {
    private final QueryBlock block;
    private final QueryBlock.Grouping grouping;
    private final Environment environment;
    private final Set<Attribute> rowColumns;
    private final Map<Meaning, Attribute> keys = new LinkedHashMap<>();
    private final boolean hasComputedKeys;
    private final Map<AggregateExpression, AggregateCall> calls = new LinkedHashMap<>();
    /// Plans are easier to read when a column has the name that the select list gives it.
    private final Map<Expr, String> itemNames = new HashMap<>();
    private final @Nullable Attribute groupingId;

    AggregateBuilder(QueryBlock block, QueryBlock.Grouping grouping) {
        this.block = block;
        this.grouping = grouping;
        this.environment = block.input().environment();
        this.rowColumns = new HashSet<>(block.input().output());
        this.groupingId = grouping.sets().isEmpty() ? null : environment.fresh("grouping_id", Primitive.BIGINT);
        this.hasComputedKeys = !Lists.all(grouping.keys(), Attribute.class::isInstance);
        block.items()
                .forEach(item ->
                        itemNames.putIfAbsent(item.value(), item.target().name()));
        grouping.keys().forEach(key -> keys.put(Meaning.of(key), keyTarget(key)));
    }

    Plan build() {
        List<Assignment> assignments = Assignment.zip(List.copyOf(keys.values()), grouping.keys());
        List<AggregateCall> aggregates = List.copyOf(calls.values());
        return groupingId == null
                ? new Aggregate(block.input().plan(), assignments, aggregates)
                : new GroupingSets(block.input().plan(), assignments, grouping.sets(), groupingId, aggregates);
    }

    Assignment readGroups(Assignment item) {
        Expr value = item.value();
        Attribute key = value instanceof Literal && groupingId != null ? keys.get(Meaning.of(value)) : null;
        return new Assignment(item.target(), key == null ? readGroups(value, Clause.SELECT) : key);
    }

    Expr readGroups(Expr expr, Clause clause) {
        if (expr instanceof Literal constant) {
            // A constant is itself in every group, unless it is written as a key, which a grouping set may leave out.
            return groupingId != null && block.log().isWritten(constant)
                    ? Objects.requireNonNullElse(keys.get(Meaning.of(expr)), expr)
                    : expr;
        }
        Attribute key = hasComputedKeys || expr instanceof Attribute ? keys.get(Meaning.of(expr)) : null;
        if (key != null) {
            return key;
        }
        return switch (expr) {
            case Attribute column when rowColumns.contains(column) -> throw notGrouped(column, clause);
            case AggregateExpression aggregate -> call(aggregate);
            case OuterAggregates reader ->
                ((OuterAggregates) reader.mapChildren(child -> readGroups(child, clause))).inlined();
            case GroupingFunction function -> {
                if (groupingId == null) {
                    throw GroupingFunction.misplaced().at(function.span());
                }
                yield function.read(groupingId, List.copyOf(keys.keySet()), environment.coercion());
            }
            case Subquery(var kind, List<Expr> operands, Plan plan) ->
                new Subquery(
                        kind, Lists.map(operands, operand -> readGroups(operand, clause)), correlate(plan, clause));
            default -> expr.mapChildren(child -> readGroups(child, clause));
        };
    }

    /// A subquery above the aggregation can be correlated only on grouping columns.
    private Plan correlate(Plan subquery, Clause clause) {
        return Plans.mapAttributes(
                subquery, column -> rowColumns.contains(column) ? readGroups(column, clause) : column);
    }

    private Attribute keyTarget(Expr key) {
        if (key instanceof Attribute column) {
            return groupingId == null && rowColumns.contains(column)
                    ? column
                    : environment.fresh(column.name(), key.type());
        }
        return environment.fresh(itemNames.getOrDefault(key, "key"), key.type());
    }

    private Attribute call(AggregateExpression aggregate) {
        return calls.computeIfAbsent(
                        aggregate,
                        _ -> aggregate.into(environment.fresh(
                                itemNames.getOrDefault(aggregate, aggregate.name()), aggregate.type())))
                .target();
    }

    /// Spark counts such a column as unknown to HAVING and ORDER BY.
    private QueryException notGrouped(Attribute column, Clause clause) {
        return new QueryException(
                        clause == Clause.SELECT ? AnalysisErrors.NOT_GROUPED : SqlState.UNKNOWN_COLUMN,
                        "column \"" + column.name() + "\" is neither in GROUP BY nor inside an aggregate")
                .withHint("add it to GROUP BY, or use any_value(" + column.name() + ") if any row's value will do")
                .at(block.placeOf(column));
    }
}
