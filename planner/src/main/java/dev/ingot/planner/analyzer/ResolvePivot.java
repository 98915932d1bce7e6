package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.AggregateFunction;
import dev.ingot.planner.expr.And;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Comparison;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.NullSafeEqual;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.GroupBy;
import dev.ingot.planner.unresolved.Operator;
import dev.ingot.planner.unresolved.UnresolvedOperator;
import dev.ingot.planner.unresolved.UnresolvedPivot;
import dev.ingot.planner.unresolved.UnresolvedSelect;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.Casts;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/// Turns PIVOT into a SELECT that groups, in which each aggregate has a FILTER for each value.
final class ResolvePivot extends AnalyzerRule implements Rule<UnresolvedPivot> {
    private static final SqlState NOT_CONSTANT = new SqlState("42K08");
    private static final SqlState INCOMPARABLE = new SqlState("42818");

    @Override
    public Optional<Plan> rewrite(UnresolvedPivot pivot, PlannerContext context) {
        if (!(pivot.input() instanceof Resolved input)) {
            return Optional.empty();
        }
        try {
            return Optional.of(resolve(pivot, input));
        } catch (QueryException e) {
            throw e.at(pivot.span());
        }
    }

    private static Plan resolve(UnresolvedPivot pivot, Resolved input) {
        ExpressionResolver resolver = new ExpressionResolver(input.environment(), List.of(input.scope()), Clause.PIVOT);
        List<Expr> columns = Lists.map(resolver.resolveAll(pivot.columns()), ResolvePivot::checkComparable);
        List<Expr> aggregates = Lists.map(pivot.aggregates(), item -> checkAggregates(resolver.resolve(item.value())));
        Set<Attribute> read = new And(Lists.concat(columns, aggregates)).references();
        List<Scope.Field> groups =
                Lists.filter(input.scope().reachedBy(List.of()), field -> !read.contains(field.attribute()));
        List<UnresolvedSelect.Item> items =
                new ArrayList<>(Lists.map(groups, field -> new UnresolvedSelect.Item(field.attribute(), field.name())));
        boolean onlyNumbers =
                Lists.all(aggregates, each -> each.type().isNumeric() || each.type() == Primitive.BOOLEAN);
        for (UnresolvedSelect.Item value : pivot.values()) {
            List<Expr> fields = fields(value.value(), columns.size(), resolver);
            Expr matches =
                    Predicates.and(Lists.zip(columns, fields, (column, field) -> matches(column, field, resolver)));
            String label = value.alias() == null ? label(fields, resolver) : value.alias();
            for (int i = 0; i < aggregates.size(); i++) {
                UnresolvedSelect.Item written = pivot.aggregates().get(i);
                String name = written.alias() == null
                        ? new ColumnNames(resolver, List.of()).of(written.value())
                        : written.alias();
                items.add(new UnresolvedSelect.Item(
                        cell(aggregates.get(i), matches, onlyNumbers),
                        aggregates.size() == 1 ? label : label + "_" + name));
            }
        }
        List<Expr> keys = Lists.map(groups, Scope.Field::attribute);
        GroupBy groupBy = new GroupBy(keys, List.of(), keys.size(), pivot.span());
        return new UnresolvedSelect(input, false, items, groupBy, null, null, List.of(), pivot.span());
    }

    /// As in Spark: where all results are numbers, a cell without rows is NULL, even for a count. Otherwise it is the
    /// aggregate of no rows, and `first` and `last` skip NULLs.
    private static Expr cell(Expr aggregates, Expr matches, boolean onlyNumbers) {
        Expr cell = aggregates.transformUp(node -> {
            if (!(node
                    instanceof
                    AggregateExpression(var function, var arguments, boolean distinct, Expr filter, var type))) {
                return node;
            }
            boolean skipsNulls = !onlyNumbers
                    && (function == AggregateFunction.Pick.FIRST || function == AggregateFunction.Pick.LAST);
            Expr kept = skipsNulls ? Predicates.and(filter, Predicates.isNotNull(arguments.getFirst())) : filter;
            return new AggregateExpression(function, arguments, distinct, Predicates.and(matches, kept), type);
        });
        if (!onlyNumbers || (cell instanceof AggregateExpression only && only.function() != AggregateFunction.COUNT)) {
            return cell;
        }
        Expr rows = new AggregateExpression(AggregateFunction.COUNT, List.of(), false, matches, Primitive.BIGINT);
        return Exprs.onlyIf(new Comparison(CompareOp.GREATER, rows, Exprs.bigint(0)), cell);
    }

    private static List<Expr> fields(Expr value, int count, ExpressionResolver resolver) {
        List<Expr> fields = resolver.resolveAll(
                count > 1 && value instanceof UnresolvedOperator row && row.operator() == Operator.ROW
                        ? row.children()
                        : List.of(value));
        if (fields.size() != count) {
            throw new QueryException(
                    SqlState.TYPE_MISMATCH,
                    "each value of this PIVOT needs " + count + " fields, not " + fields.size());
        }
        if (Lists.any(fields, field -> ConstantValues.of(field) == null)) {
            throw new QueryException(NOT_CONSTANT, "the values of PIVOT must be constants");
        }
        return fields;
    }

    private static Expr matches(Expr column, Expr value, ExpressionResolver resolver) {
        if (!Casts.isExplicit(value.type(), column.type())) {
            throw Errors.mismatch("PIVOT", List.of(column.type(), value.type()));
        }
        return new NullSafeEqual(column, resolver.coercion().cast(value, column.type()));
    }

    private static String label(List<Expr> fields, ExpressionResolver resolver) {
        List<String> texts = Lists.map(
                fields,
                field -> String.valueOf(Objects.requireNonNull(
                                ConstantValues.of(resolver.coercion().cast(field, Primitive.STRING)))
                        .value()));
        return texts.size() == 1 ? texts.getFirst() : "{" + String.join(", ", texts) + "}";
    }

    private static Expr checkComparable(Expr column) {
        if (NestedType.holdsMap(column.type())) {
            throw new QueryException(
                    INCOMPARABLE,
                    "PIVOT cannot compare values of type " + column.type().sql());
        }
        return column;
    }

    private static Expr checkAggregates(Expr expr) {
        if (expr instanceof Attribute column) {
            throw new QueryException(
                    AnalysisErrors.NOT_GROUPED, "PIVOT reads column \"" + column.name() + "\" outside an aggregate");
        }
        if (!(expr instanceof AggregateExpression)) {
            expr.children().forEach(ResolvePivot::checkAggregates);
        }
        return expr;
    }
}
