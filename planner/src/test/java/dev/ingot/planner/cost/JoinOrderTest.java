package dev.ingot.planner.cost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.planner.TestCatalog;
import dev.ingot.planner.physical.PhysicalJoin;
import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.planner.physical.PhysicalScan;
import dev.ingot.planner.rule.PlannerSettings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class JoinOrderTest {
    private static final TestCatalog CATALOG = new TestCatalog();

    @Test
    void doesNotDependOnTheFromList() {
        List<String> tables = new ArrayList<>(List.of("sales", "customers", "products", "range(5000) AS r(n)"));
        Set<String> plans = new HashSet<>();
        Random random = new Random(1);
        for (int i = 0; i < 24; i++) {
            Collections.shuffle(tables, random);
            PhysicalPlan plan = plan("SELECT count(*) FROM " + String.join(", ", tables)
                    + " WHERE customer = key AND product = sku AND n = id AND home = 'north' AND size < 3");
            List<String> scans = new ArrayList<>();
            plan.forEach(operator -> scans.add(operator instanceof PhysicalScan scan ? scan.name() : ""));
            scans.removeIf(String::isEmpty);
            plans.add(scans.toString());
        }
        assertThat(plans).hasSize(1);
    }

    @Test
    void joinsManyTablesWithoutProducts() {
        for (int count : List.of(12, 30, 70)) {
            assertKeyedJoins(count, i -> "t" + (i - 1) + ".customer = t" + i + ".id");
            assertKeyedJoins(count, i -> "t0.id = t" + i + ".id");
            assertKeyedJoins(count, i -> "t" + (i - 1) / 2 + ".product = t" + i + ".id");
        }
    }

    private static void assertKeyedJoins(int tables, IntFunction<String> condition) {
        StringBuilder sql = new StringBuilder("SELECT count(*) FROM sales AS t0");
        for (int i = 1; i < tables; i++) {
            sql.append(" JOIN sales AS t" + i + " ON " + condition.apply(i));
        }
        List<PhysicalJoin> joins = new ArrayList<>();
        plan(sql.toString()).forEach(operator -> {
            if (operator instanceof PhysicalJoin join) {
                joins.add(join);
            }
        });
        assertThat(joins).hasSize(tables - 1).noneMatch(join -> join.keys().isEmpty());
    }

    private static PhysicalPlan plan(String sql) {
        return CATALOG.plan(sql, PlannerSettings.DEFAULT).physical();
    }
}
