package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.plan.Limit;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.unresolved.UnresolvedLimit;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import java.util.List;
import java.util.Optional;

/// Works out LIMIT and OFFSET.
final class ResolveLimit extends AnalyzerRule implements Rule<UnresolvedLimit> {
    @Override
    public Optional<Plan> rewrite(UnresolvedLimit limit, PlannerContext context) {
        if (!(limit.input() instanceof Resolved input)) {
            return Optional.empty();
        }
        try {
            long count = limit.count() == null ? Long.MAX_VALUE : rows("LIMIT", limit.count(), input);
            long offset = limit.offset() == null ? 0 : rows("OFFSET", limit.offset(), input);
            Plan rows = new LimitedRecursions(
                            limit.count() == null ? count : count + offset,
                            input.environment().analysis())
                    .in(input.plan());
            return Optional.of(
                    input.withPlan(limit.count() == null && offset == 0 ? rows : new Limit(rows, count, offset)));
        } catch (QueryException e) {
            throw e.at(limit.span());
        }
    }

    private static int rows(String clause, Expr amount, Resolved input) {
        Expr resolved =
                new ExpressionResolver(input.environment(), List.of(input.scope()), Clause.LIMIT).resolve(amount);
        if (ConstantValues.of(resolved) instanceof Literal(Integer rows, DataType type)
                && type == Primitive.INT
                && rows >= 0) {
            return rows;
        }
        throw new QueryException(AnalysisErrors.INVALID_EXPRESSION, clause + " must be a constant INT of at least 0");
    }
}
