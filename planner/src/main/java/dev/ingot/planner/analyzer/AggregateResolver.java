package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.And;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import java.util.List;
import java.util.Set;

/// Resolves the parts of one call of an aggregate, and hands it to its family.
final class AggregateResolver {
    static final Set<String> NAMES = Set.copyOf(Lists.concat(BasicAggregates.NAMES, StatisticalAggregates.NAMES));

    private static final SqlState RANDOM_ARGUMENT = new SqlState("42845");

    private final UnresolvedFunction call;
    private final Environment environment;
    private final List<Expr> arguments;
    private final Expr filter;

    AggregateResolver(ExpressionResolver around, UnresolvedFunction call) {
        this.call = call;
        this.environment = around.environment();
        this.arguments = around.forRows(Clause.AGGREGATE).resolveAll(call.arguments());
        this.filter = call.filter() == null
                ? Literal.TRUE
                : around.forRows(Clause.AGGREGATE_FILTER).condition(call.filter(), call.span());
        refuseOuterAggregate();
        around.clause().checkAllowsAggregates();
        if (!Lists.all(arguments, Expr::isDeterministic)) {
            throw new QueryException(RANDOM_ARGUMENT, "the arguments of an aggregate cannot be random")
                    .withHint("give the value a name in a subquery");
        }
        if (!filter.isDeterministic()) {
            throw new QueryException(AnalysisErrors.MISPLACED_AGGREGATE, "the FILTER of an aggregate cannot be random")
                    .withHint("give the value a name in a subquery");
        }
    }

    Expr resolve() {
        WrittenAggregate written = new WrittenAggregate(
                call.name(), arguments, call.distinct(), filter, List.of(), null, environment.coercion());
        return BasicAggregates.NAMES.contains(call.name())
                ? BasicAggregates.resolve(written)
                : StatisticalAggregates.resolve(written);
    }

    /// By SQL's rules, an aggregate of nothing but outer columns belongs to the outer query.
    private void refuseOuterAggregate() {
        OuterScope outer = environment.outer();
        if (outer != null) {
            Set<Attribute> read = new And(Lists.concat(arguments, List.of(filter))).references();
            if (!read.isEmpty() && outer.references().containsAll(read)) {
                throw QueryException.unsupported("an aggregate of an outer query's columns inside a subquery");
            }
        }
    }
}
