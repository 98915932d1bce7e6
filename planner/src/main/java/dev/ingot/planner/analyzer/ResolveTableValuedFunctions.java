package dev.ingot.planner.analyzer;

import dev.ingot.planner.catalog.Routine;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Scan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.planner.unresolved.UnresolvedLateralView;
import dev.ingot.planner.unresolved.UnresolvedTableFunction;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.Casts;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.table.RangeSource;
import dev.ingot.runtime.type.Primitive;
import java.util.List;
import java.util.Optional;

/// Resolves `range([start,] end [, step [, partitions]])`. The number of partitions means nothing here.
final class ResolveTableValuedFunctions extends AnalyzerRule implements Rule<PendingRelation> {
    private static final int MAX_ARGUMENTS = 4;

    @Override
    public Optional<Plan> rewrite(PendingRelation pending, PlannerContext context) {
        if (!(pending.relation() instanceof UnresolvedTableFunction call)) {
            return Optional.empty();
        }
        if (UnresolvedLateralView.GENERATORS.contains(call.name())) {
            ExpressionResolver resolver =
                    new ExpressionResolver(pending.environment(), List.of(), Clause.TABLE_FUNCTION);
            UnresolvedFunction generator = new UnresolvedFunction(call.name(), call.arguments(), call.span());
            return Optional.of(GeneratorCall.resolve(generator, false, List.of(), resolver)
                    .after(Resolved.of(Plans.oneRow(), pending.environment()), null));
        }
        try {
            Scan scan = ResolveRelations.scan(call.name(), source(call, pending.environment()), pending.environment());
            return Optional.of(Resolved.of(scan, pending.environment()));
        } catch (QueryException e) {
            throw e.at(call.span());
        }
    }

    private static TableSource source(UnresolvedTableFunction call, Environment environment) {
        if (!(environment.analysis().catalog().routine(call.name()).orElse(null) instanceof Routine.Table(var open))) {
            return range(call, environment);
        }
        ExpressionResolver resolver = new ExpressionResolver(environment, List.of(), Clause.TABLE_FUNCTION);
        return open.apply(Lists.map(
                resolver.resolveAll(call.arguments()),
                argument -> Optional.ofNullable(ConstantValues.of(argument))
                        .orElseThrow(() -> new QueryException(
                                SqlState.TYPE_MISMATCH, "the arguments of " + call.name() + " must be constants"))));
    }

    private static RangeSource range(UnresolvedTableFunction call, Environment environment) {
        if (!call.name().equals("range")) {
            throw SparkFunctions.missing(call.name(), List.of("range"));
        }
        AnalysisErrors.checkArgumentCount(call.name(), call.arguments().size(), 1, MAX_ARGUMENTS);
        ExpressionResolver resolver = new ExpressionResolver(environment, List.of(), Clause.TABLE_FUNCTION);
        List<Long> numbers =
                Lists.map(call.arguments(), argument -> number(resolver.resolve(argument), environment.coercion()));
        return numbers.size() == 1
                ? new RangeSource(0, numbers.getFirst(), 1)
                : new RangeSource(numbers.get(0), numbers.get(1), numbers.size() > 2 ? numbers.get(2) : 1);
    }

    private static Long number(Expr argument, TypeCoercion coercion) {
        if (Casts.isImplicit(argument.type(), Primitive.BIGINT)
                && ConstantValues.of(coercion.cast(argument, Primitive.BIGINT))
                        instanceof Literal(Long number, var _)) {
            return number;
        }
        throw new QueryException(SqlState.TYPE_MISMATCH, "the arguments of range must be constant numbers, not NULL");
    }
}
