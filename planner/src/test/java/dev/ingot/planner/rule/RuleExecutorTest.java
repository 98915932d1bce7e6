package dev.ingot.planner.rule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Subquery;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Limit;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Shared;
import dev.ingot.planner.plan.Union;
import dev.ingot.planner.plan.Values;
import dev.ingot.runtime.type.Primitive;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RuleExecutorTest {
    private static final Attribute COLUMN = new Attribute(0, "x", Primitive.INT);
    private static final Plan ROWS = new Values(List.of(COLUMN), List.of());

    private record Halve() implements Rule<Limit> {
        @Override
        public Optional<Plan> rewrite(Limit limit, PlannerContext context) {
            return limit.count() > 1 ? Optional.of(limit(limit.count() / 2)) : Optional.empty();
        }
    }

    private record Grow() implements Rule<Limit> {
        @Override
        public Optional<Plan> rewrite(Limit limit, PlannerContext context) {
            return Optional.of(limit(limit.count() + 1));
        }

        @Override
        public boolean mandatory() {
            return true;
        }
    }

    private record ReadStranger() implements Rule<Limit> {
        @Override
        public Optional<Plan> rewrite(Limit limit, PlannerContext context) {
            return Optional.of(new Filter(limit, new Attribute(1, "stranger", Primitive.BOOLEAN)));
        }
    }

    private final PlannerContext context =
            new PlannerContext(PlannerSettings.DEFAULT.toBuilder().trace(true).build());

    private static Plan limit(long count) {
        return new Limit(ROWS, count, 0);
    }

    private Plan run(RuleBatch batch, Plan plan) {
        return RuleExecutor.validating(List.of(batch)).execute(plan, context);
    }

    @Test
    void runsOnceOrToAFixedPoint() {
        assertThat(run(RuleBatch.once("batch", new Halve()), limit(8))).isEqualTo(limit(4));
        assertThat(run(RuleBatch.fixedPoint("batch", new Halve()), limit(8))).isEqualTo(limit(1));
    }

    @Test
    void rewritesASharedDefinitionOnceAndReachesSubqueries() {
        Plan first = new Shared(7, limit(8), List.of(), List.of());
        Plan second = new Shared(7, limit(8), List.of(), List.of());
        run(RuleBatch.once("batch", new Halve()), new Union(List.of(first, second), List.of()));
        run(
                RuleBatch.once("batch", new Halve()),
                new Filter(Plans.oneRow(), new Subquery(Subquery.Kind.EXISTS, List.of(), limit(2))));
        assertThat(context.trace())
                .extracting(change -> change.rule() + ": "
                        + change.after().lines().findFirst().orElseThrow())
                .containsExactly("Halve: Limit 4", "Halve: Limit 1");
    }

    @Test
    void namesARuleThatNeverSettles() {
        assertThatThrownBy(() -> run(RuleBatch.fixedPoint("batch", new Grow()), limit(1)))
                .hasMessageContaining("rule Grow keeps");
    }

    @Test
    void namesARuleThatBreaksThePlan() {
        assertThatThrownBy(() -> run(RuleBatch.once("batch", new ReadStranger()), limit(1)))
                .hasMessageContaining("rule ReadStranger reads a column that no input gives: stranger");
    }

    @Test
    void disablesOnlyOptionalRules() {
        RuleExecutor executor = new RuleExecutor(List.of(RuleBatch.once("batch", new Halve(), new Grow())));
        for (PlannerSettings.Builder settings : List.of(
                PlannerSettings.DEFAULT.toBuilder().disabledRules(Set.of("Halve")),
                PlannerSettings.DEFAULT.toBuilder().optionalRules(false))) {
            assertThat(executor.execute(limit(8), new PlannerContext(settings.build())))
                    .isEqualTo(limit(9));
        }
        assertThatThrownBy(() -> executor.checkCanDisable("Grow")).hasMessageContaining("cannot be disabled");
        assertThatThrownBy(() -> executor.checkCanDisable("Halv")).hasMessageContaining("no optimizer rule named");
    }
}
