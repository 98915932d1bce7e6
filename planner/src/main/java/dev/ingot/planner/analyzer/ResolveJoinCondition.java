package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedJoin;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/// Resolves ON against the columns of both inputs.
final class ResolveJoinCondition extends AnalyzerRule implements Rule<UnresolvedJoin> {
    @Override
    public Optional<Plan> rewrite(UnresolvedJoin join, PlannerContext context) {
        if (!(join.left() instanceof Resolved left
                && join.right() instanceof Resolved right
                && join.criteria() instanceof UnresolvedJoin.On)) {
            return Optional.empty();
        }
        return Optional.of(resolve(join, left, right, resolved -> join(left, right, join.type(), resolved)));
    }

    /// @param operator makes the join, given its condition
    static Resolved resolve(UnresolvedJoin join, Resolved left, Resolved right, Function<Expr, Plan> operator) {
        Expr condition = ((UnresolvedJoin.On) join.criteria()).condition();
        Environment environment = left.environment();
        Scope both = new Scope(Lists.concat(left.scope().fields(), right.scope().fields()), environment.names());
        Expr resolved =
                new ExpressionResolver(environment, List.of(both), Clause.JOIN).condition(condition, join.span());
        Scope scope = join.type().outputsRight() ? both : left.scope();
        return new Resolved(operator.apply(resolved), scope, StrategyHint.NONE, environment);
    }

    static Join join(Resolved left, Resolved right, JoinType type, Expr condition) {
        return new Join(
                left.plan(), right.plan(), type, condition, null, StrategyHint.forJoin(left.hint(), right.hint()));
    }
}
