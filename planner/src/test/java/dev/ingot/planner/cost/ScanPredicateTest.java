package dev.ingot.planner.cost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.planner.TestCatalog;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.optimizer.expression.ConstantFolding;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.PlannerSettings;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.filter.ScanFilter;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.Range;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScanPredicateTest {
    private static final TestCatalog CATALOG = new TestCatalog();

    @Test
    void boundsMergeInTheColumnsOwnUnits() {
        assertThat(filters("amount", "amount > 1.005 AND amount <= 20"))
                .containsExactly(new ScanFilter.InRange(0, new Range(101, 2000), false));
        assertThat(filters("units", "units NOT BETWEEN 2 AND 4"))
                .containsExactly(new ScanFilter.InRange(0, new Range(2, 4), true));
        assertThat(filters("units", "units < 2 OR units > 4"))
                .containsExactly(new ScanFilter.InRange(0, new Range(2, 4), true));
    }

    @Test
    void equalitiesBecomeLists() {
        assertThat(filters("units", "units = 1 OR 7 = units"))
                .containsExactly(new ScanFilter.InIntegers(0, List.of(1L, 7L), false));
        assertThat(filters("region", "region NOT IN ('a', 'b')"))
                .containsExactly(new ScanFilter.InStrings(0, List.of(Bytes.utf8("a"), Bytes.utf8("b")), true));
    }

    @Test
    void patternsOfPercentSignsBecomeMatches() {
        assertThat(filters("note", "note NOT LIKE 'a%b%%c%d'"))
                .containsExactly(new ScanFilter.Matches(
                        0, Bytes.utf8("a"), List.of(Bytes.utf8("b"), Bytes.utf8("c")), Bytes.utf8("d"), true));
    }

    @Test
    void whatKernelsWouldGetWrongIsLeftToGeneratedCode() {
        assertThat(filters("note", "note LIKE 'a_b%'")).isEmpty();
        assertThat(filters("units", "units NOT IN (1, NULL)")).isEmpty();
        assertThat(filters("units", "units % 2 = 1")).isEmpty();
    }

    /// Without the optimizer's help, so that the predicate arrives as it is written.
    private static List<ScanFilter> filters(String column, String predicate) {
        Plan plan = CATALOG.plan("SELECT * FROM sales WHERE " + predicate, PlannerSettings.DEFAULT)
                .analyzed();
        Filter filter = (Filter) plan;
        Expr folded = filter.predicate()
                .transformUp(node -> new ConstantFolding()
                        .rewrite(node, new PlannerContext(PlannerSettings.DEFAULT))
                        .orElse(node));
        return ScanPredicate.divide(
                        folded,
                        Lists.filter(
                                filter.output(), attribute -> attribute.name().equals(column)))
                .filters();
    }
}
