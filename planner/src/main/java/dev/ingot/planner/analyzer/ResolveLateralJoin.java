package dev.ingot.planner.analyzer;

import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.LateralJoin;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.unresolved.UnresolvedLateralJoin;
import java.util.List;
import java.util.Optional;

/// Resolves the right side of a join with the columns of the left in reach.
final class ResolveLateralJoin extends AnalyzerRule implements Rule<UnresolvedLateralJoin> {
    @Override
    public Optional<Plan> rewrite(UnresolvedLateralJoin lateral, PlannerContext context) {
        if (!(lateral.input() instanceof Resolved left)) {
            return Optional.empty();
        }
        Environment environment = left.environment();
        OuterScope outer = new OuterScope(new ExpressionResolver(environment, List.of(left.scope()), Clause.JOIN));
        Resolved right =
                environment.inside(outer).resolve(lateral.join().right()).in(environment);
        return Optional.of(ResolveJoinCondition.resolve(
                lateral.join(),
                left,
                right,
                condition -> outer.referenceCount() == environment.outerReferenceCount()
                        ? ResolveJoinCondition.join(left, right, lateral.join().type(), condition)
                        : new LateralJoin(
                                left.plan(),
                                right.plan(),
                                condition,
                                lateral.join().type() != JoinType.INNER)));
    }
}
