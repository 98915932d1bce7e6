package dev.ingot.planner.cost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.planner.TestCatalog;
import dev.ingot.planner.rule.PlannerSettings;
import org.junit.jupiter.api.Test;

/// True sizes follow from how [TestCatalog] generates its rows.
class EstimatesTest {
    private static final TestCatalog CATALOG = new TestCatalog();

    @Test
    void filters() {
        assertRows("SELECT id FROM sales WHERE units BETWEEN 2 AND 4", 300);
        assertRows("SELECT id FROM sales WHERE amount IS NULL", 20);
        assertRows("SELECT name FROM customers WHERE name LIKE 'c%r 1%'", 11);
        assertRows("SELECT id FROM range(1000000) WHERE id < 100", 100);
    }

    @Test
    void correlatedFiltersAreSeenInTheSample() {
        assertRows("SELECT id FROM sales WHERE units = 0 AND product = 0", 50);
    }

    @Test
    void joins() {
        assertRows("SELECT id FROM sales JOIN customers ON customer = key WHERE home = 'north'", 250);
        assertRows("SELECT id FROM sales WHERE product IN (SELECT sku FROM products WHERE brand = 'brand 1')", 200);
        assertRows("SELECT key FROM customers WHERE key NOT IN (SELECT sku FROM products)", 80);
    }

    @Test
    void keysBetweenTwoTablesAreOneCompositeKey() {
        assertRows("SELECT a.id FROM sales AS a JOIN sales AS b ON a.id = b.id AND a.customer = b.customer", 1000);
    }

    @Test
    void groups() {
        assertRows("SELECT customer FROM sales GROUP BY customer", 100);
        assertRows("SELECT id % 9 FROM sales GROUP BY 1", 9);
    }

    private static void assertRows(String sql, double rows) {
        assertThat(CATALOG.plan(sql, PlannerSettings.DEFAULT).physical().estimatedRows())
                .as(sql)
                .isBetween(rows * 0.75, rows * 1.25);
    }
}
