package dev.ingot.planner.optimizer.pushdown;

import dev.ingot.planner.plan.Failures;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Generate;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import java.util.Optional;

/// Filters rows before their collections are taken apart, if the predicate reads nothing that is generated. A row whose
/// collection is empty would never have reached it, so one that can fail stays, unless the generator is outer.
public final class PushPredicateThroughGenerate implements Rule<Filter> {
    @Override
    public Optional<Plan> rewrite(Filter filter, PlannerContext context) {
        if (!(filter.input() instanceof Generate generate)) {
            return Optional.empty();
        }
        return FilterPush.push(
                filter,
                conjunct -> !conjunct.readsAny(generate.generator().output())
                        && conjunct.isDeterministic()
                        && (generate.generator().outer() || !Failures.canFail(conjunct, generate)),
                moved -> FilterPush.beneath(generate, moved));
    }
}
