package dev.ingot.planner.analyzer;

import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import java.util.Optional;

/// Lets a relation carry its hint up to the nearest join.
final class AttachJoinHint extends AnalyzerRule implements Rule<HintedRelation> {
    @Override
    public Optional<Plan> rewrite(HintedRelation hinted, PlannerContext context) {
        return hinted.input() instanceof Resolved input
                ? Optional.of(new Resolved(input.plan(), input.scope(), hinted.hint(), input.environment()))
                : Optional.empty();
    }
}
