package dev.ingot.planner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.planner.cost.CostBasedRules;
import dev.ingot.planner.optimizer.Optimizer;
import dev.ingot.planner.print.PlanPrinter;
import dev.ingot.planner.rule.PlannerSettings;
import dev.ingot.planner.rule.RuleChange;
import dev.ingot.planner.strategy.PhysicalPlanPrinter;
import dev.ingot.planner.tree.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/// Runs the [PlanCase]s in `src/test/resources/plans`, which have a blank line between them, over [TestCatalog].
///
/// | Mode | Shows |
/// | --- | --- |
/// | `optimize` | the logical plan without the cost-based rules |
/// | `cost` | the logical plan after all rules |
/// | `physical` | the physical plan |
///
/// `-Dplans.file=REGEX` picks files. `-Dplans.update=true` rewrites the expected plans, but never a header.
class PlanFilesTest {
    static final Path FOLDER = Path.of("src/test/resources/plans");

    private static final TestCatalog CATALOG = new TestCatalog();

    @TestFactory
    Stream<DynamicTest> files() throws IOException {
        String picked = "(" + System.getProperty("plans.file", ".*") + ")\\.test";
        try (Stream<Path> files = Files.list(FOLDER)) {
            return files.filter(file -> file.getFileName().toString().matches(picked)).sorted().toList().stream()
                    .map(file -> DynamicTest.dynamicTest(file.getFileName().toString(), () -> run(file)));
        }
    }

    static List<PlanCase> cases(Path file) throws IOException {
        return Arrays.stream(Files.readString(file).strip().split("\n\n"))
                .map(PlanCase::parse)
                .toList();
    }

    private static void run(Path file) throws IOException {
        boolean update = Boolean.getBoolean("plans.update");
        SoftAssertions softly = new SoftAssertions();
        List<String> updated = new ArrayList<>();
        for (PlanCase test : cases(file)) {
            QueryPlans plans = CATALOG.plan(test.sql(), settings(test));
            String plan = print(plans, test.mode()).stripTrailing();
            Set<String> fired = new TreeSet<>(Lists.map(plans.trace(), RuleChange::rule));
            softly.assertThat(fired).as(test.sql()).containsAll(test.option("fires"));
            for (String rule : test.option("declines")) {
                assertThat(Optimizer.rules()).containsKey(rule);
                softly.assertThat(fired).as(test.sql()).doesNotContain(rule);
            }
            if (!update) {
                softly.assertThat(plan).as(test.sql()).isEqualTo(test.expected());
            }
            updated.add(test.textExpecting(plan));
        }
        if (update) {
            Files.writeString(file, String.join("\n\n", updated) + "\n");
        }
        softly.assertAll();
    }

    private static String print(QueryPlans plans, String mode) {
        return switch (mode) {
            case "optimize", "cost" -> PlanPrinter.print(plans.optimized());
            case "physical" -> PhysicalPlanPrinter.print(plans.physical());
            default -> throw new IllegalArgumentException("unknown mode " + mode);
        };
    }

    private static PlannerSettings settings(PlanCase test) {
        Set<String> disabled = new HashSet<>(test.option("disable"));
        if (test.mode().equals("optimize")) {
            CostBasedRules.batches().forEach(batch -> batch.rewrites().forEach(rule -> disabled.add(rule.name())));
            disabled.removeIf(rule -> Optimizer.rules().get(rule).mandatory());
        }
        return PlannerSettings.DEFAULT.toBuilder()
                .trace(true)
                .threads(4)
                .disabledRules(disabled)
                .build();
    }
}
