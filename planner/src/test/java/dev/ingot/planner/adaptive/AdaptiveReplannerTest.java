package dev.ingot.planner.adaptive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.planner.QueryPlans;
import dev.ingot.planner.TestCatalog;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.physical.PhysicalJoin;
import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.planner.physical.PhysicalScan;
import dev.ingot.planner.physical.PhysicalValues;
import dev.ingot.planner.physical.Replanner;
import dev.ingot.planner.physical.StageScan;
import dev.ingot.planner.rule.PlannerSettings;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class AdaptiveReplannerTest {
    /// Nothing tells how many rows pass the remainder.
    private static final String JOIN =
            " a.id FROM range(1000000) AS a JOIN (SELECT id FROM range(9000000) WHERE id % 1000 = 1) AS b ON a.id = b.id";

    @Test
    void leavesAPlanAloneNearTheEstimate() {
        assertThat(finishBuildSide("SELECT" + JOIN, 15_000)).isEmpty();
    }

    @Test
    void swapsABuildSideThatTurnedOutLarge() {
        Replanner.Replanned replanned =
                finishBuildSide("SELECT" + JOIN, 9_000_000).orElseThrow();
        assertThat(topJoin(replanned.plan()).probe()).isInstanceOf(StageScan.class);
        assertThat(replanned.decision()).contains("9,000,000 rows", "swapped a join's build side");
    }

    @Test
    void keepsAHintedBuildSide() {
        finishBuildSide("SELECT /*+ BROADCAST(b) */" + JOIN, 9_000_000)
                .ifPresent(replanned -> assertThat(replanned.decision()).doesNotContain("swapped"));
    }

    @Test
    void dropsAJoinWithAnEmptySide() {
        PhysicalPlan plan = finishBuildSide("SELECT" + JOIN, 0).orElseThrow().plan();
        assertThat(plan.exists(operator -> operator instanceof PhysicalJoin || operator instanceof PhysicalScan))
                .isFalse();
    }

    @Test
    void addsARuntimeFilterOnceTheBuildSideIsKnownToBeSmall() {
        String sql =
                "SELECT a.id FROM range(1000000) AS a JOIN (SELECT id FROM range(1000000) WHERE id % 1000 <> 1) AS b"
                        + " ON a.id = b.id";
        PhysicalJoin join = topJoin(finishBuildSide(sql, 50).orElseThrow().plan());
        assertThat(join.build()).isInstanceOf(StageScan.class);
        assertThat(((PhysicalScan) join.probe()).runtimeFilters())
                .singleElement()
                .matches(filter -> filter.joinId() == join.id());
    }

    @Test
    void comesToRestOnAStageOfNoConstants() {
        QueryPlans plans = new TestCatalog().plan("SELECT" + JOIN, PlannerSettings.DEFAULT);
        PhysicalJoin join = topJoin(plans.physical());
        List<Attribute> columns = join.build().output();
        StageScan stage = new StageScan(1, new PhysicalValues(columns, List.of(), 0), columns, 0, 0);
        assertThat(plans.replanner().replan(join.withChildren(List.of(join.probe(), stage)), stage))
                .isEmpty();
    }

    private static Optional<Replanner.Replanned> finishBuildSide(String sql, long rows) {
        QueryPlans plans = new TestCatalog().plan(sql, PlannerSettings.DEFAULT);
        PhysicalPlan build = topJoin(plans.physical()).build();
        StageScan stage = new StageScan(1, build, build.output(), rows, (double) rows);
        PhysicalPlan remaining = plans.physical().transformDown(operator -> operator.equals(build) ? stage : operator);
        Optional<Replanner.Replanned> replanned = plans.replanner().replan(remaining, stage);
        replanned.ifPresent(result -> assertThat(result.plan().output()).isEqualTo(remaining.output()));
        return replanned;
    }

    private static PhysicalJoin topJoin(PhysicalPlan plan) {
        return plan instanceof PhysicalJoin join
                ? join
                : topJoin(plan.children().getFirst());
    }
}
