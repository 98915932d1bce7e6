package dev.ingot.planner.analyzer;

import dev.ingot.planner.catalog.Routine;
import dev.ingot.planner.expr.And;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.SortOrder;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.host.JavaAggregator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/// Resolves the parts of one call of an aggregate, and hands it to its family.
final class AggregateResolver {
    private static final Map<String, Function<WrittenAggregate, Expr>> FAMILIES = new HashMap<>();

    static {
        BasicAggregates.NAMES.forEach(name -> FAMILIES.put(name, BasicAggregates::resolve));
        StatisticalAggregates.NAMES.forEach(name -> FAMILIES.put(name, StatisticalAggregates::resolve));
        CollectingAggregates.NAMES.forEach(name -> FAMILIES.put(name, CollectingAggregates::resolve));
        DistributionAggregates.NAMES.forEach(name -> FAMILIES.put(name, DistributionAggregates::resolve));
    }

    static final Set<String> NAMES = Set.copyOf(FAMILIES.keySet());

    private static final SqlState RANDOM_ARGUMENT = new SqlState("42845");

    private final UnresolvedFunction call;
    private final Environment environment;
    private final List<Expr> arguments;
    private final Expr filter;
    private final List<SortOrder> order;
    private final ExpressionResolver around;

    AggregateResolver(ExpressionResolver around, UnresolvedFunction call) {
        this.call = call;
        this.around = around;
        this.environment = around.environment();
        this.arguments = around.forRows(Clause.AGGREGATE).resolveAll(call.arguments());
        this.order = Lists.map(call.withinGroup(), key -> key.map(around.forRows(Clause.AGGREGATE)::resolve));
        this.filter = call.filter() == null
                ? Literal.TRUE
                : around.forRows(Clause.AGGREGATE_FILTER).condition(call.filter(), call.span());
        refuseOuterAggregate();
        around.clause().checkAllowsAggregates();
        if (!Lists.all(Lists.concat(arguments, Lists.map(order, SortOrder::key)), Expr::isDeterministic)) {
            throw new QueryException(RANDOM_ARGUMENT, "the arguments of an aggregate cannot be random")
                    .withHint("give the value a name in a subquery");
        }
        if (!filter.isDeterministic()) {
            throw new QueryException(AnalysisErrors.MISPLACED_AGGREGATE, "the FILTER of an aggregate cannot be random")
                    .withHint("give the value a name in a subquery");
        }
    }

    Expr resolve() {
        WrittenAggregate written = new WrittenAggregate(call, arguments, call.distinct(), filter, order, around);
        return hosted(call.name(), environment)
                .map(function -> JavaCalls.resolve(function, written))
                .orElseGet(
                        () -> Objects.requireNonNull(FAMILIES.get(call.name())).apply(written));
    }

    static boolean resolves(String name, Environment environment) {
        return NAMES.contains(name) || hosted(name, environment).isPresent();
    }

    private static Optional<JavaAggregator> hosted(String name, Environment environment) {
        return environment
                .analysis()
                .catalog()
                .routine(name)
                .map(routine -> routine instanceof Routine.Aggregate(var function) ? function : null);
    }

    /// By SQL's rules, an aggregate of nothing but outer columns belongs to the outer query.
    private void refuseOuterAggregate() {
        OuterScope outer = environment.outer();
        if (outer != null) {
            Set<Attribute> read = new And(
                            Lists.concat(Lists.concat(arguments, Lists.map(order, SortOrder::key)), List.of(filter)))
                    .references();
            if (!read.isEmpty() && outer.references().containsAll(read)) {
                throw QueryException.unsupported("an aggregate of an outer query's columns inside a subquery");
            }
        }
    }
}
