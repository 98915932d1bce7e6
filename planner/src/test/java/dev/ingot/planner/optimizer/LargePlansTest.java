package dev.ingot.planner.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.planner.TestCatalog;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.InList;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.rule.PlannerSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/// Queries on which a careless rule takes exponential time or space.
class LargePlansTest {
    private static final int DEPTH = 40;

    private static Plan optimize(String sql) {
        return new TestCatalog().plan(sql, PlannerSettings.DEFAULT).optimized();
    }

    private static int size(Plan plan) {
        List<Integer> sizes = new ArrayList<>();
        Plans.forEachOperator(
                plan,
                operator -> sizes.add(1
                        + Plans.expressions(operator).stream()
                                .mapToInt(Exprs::size)
                                .sum()));
        return sizes.stream().mapToInt(Integer::intValue).sum();
    }

    private static String join(int count, String separator, IntFunction<String> item) {
        return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(separator));
    }

    @Test
    void stackedProjectionsAreNotInlinedIntoEachOther() {
        String sql = "SELECT x + x AS x FROM (".repeat(DEPTH) + "SELECT units AS x FROM sales" + ")".repeat(DEPTH);
        assertThat(size(optimize("SELECT x FROM (" + sql + ") WHERE x > 5 AND x IS NOT NULL")))
                .isLessThan(20 * DEPTH);
    }

    @Test
    void aChainOfCtesThatEachUseTheLastTwiceStaysShared() {
        String chain = join(
                DEPTH, ", ", n -> "t" + (n + 1) + " AS (SELECT x FROM t" + n + " UNION ALL SELECT x FROM t" + n + ")");
        Plan plan = optimize("WITH t0 AS (SELECT id AS x FROM sales), " + chain + " SELECT x FROM t" + DEPTH
                + " WHERE x IS NOT NULL LIMIT 1");
        assertThat(size(plan)).isLessThan(20 * DEPTH);
    }

    @Test
    void manySubqueriesShareTheirOuterRows() {
        String subqueries = join(DEPTH, ", ", n -> "(SELECT max(id) FROM sales WHERE units < size + " + n + ")");
        assertThat(size(optimize("SELECT " + subqueries + " FROM products"))).isLessThan(200 * DEPTH);
    }

    @Test
    void aLongDisjunctionBecomesOneList() {
        Plan plan = optimize("SELECT id FROM sales WHERE " + join(5000, " OR ", n -> "id = " + n + "L"));
        assertThat(plan.exists(operator -> operator instanceof Filter(var _, InList list)
                        && list.candidates().size() == 5000))
                .isTrue();
    }
}
