package dev.ingot.planner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.planner.cost.CostBasedRules;
import dev.ingot.planner.optimizer.Optimizer;
import dev.ingot.planner.tree.Lists;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/// Keeps the list of rules, their documentation and their tests in step.
class RuleCatalogTest {
    private static final Pattern ROW = Pattern.compile("^\\| `([A-Z]\\w+)`(\\*?) \\|", Pattern.MULTILINE);

    @Test
    void documentationListsEveryRuleAndMarksTheMandatoryOnes() throws IOException {
        List<String> documented = ROW.matcher(Files.readString(Path.of("../docs/optimizer.md")))
                .results()
                .map(row -> row.group(1) + row.group(2))
                .toList();
        assertThat(documented)
                .containsExactlyInAnyOrderElementsOf(Lists.map(
                        List.copyOf(Optimizer.rules().values()), rule -> rule.name() + (rule.mandatory() ? "*" : "")));
    }

    @Test
    void everyRewriteHasAFileInWhichItFiresAndUnlessMandatoryDeclines() throws IOException {
        Set<String> rules = new TreeSet<>(Optimizer.rules().keySet());
        CostBasedRules.batches().forEach(batch -> batch.rewrites().forEach(rule -> rules.remove(rule.name())));
        for (String rule : rules) {
            List<PlanCase> cases = PlanFilesTest.cases(PlanFilesTest.FOLDER.resolve(rule + ".test"));
            assertThat(Lists.flatMap(cases, test -> test.option("fires"))).contains(rule);
            if (!Optimizer.rules().get(rule).mandatory()) {
                assertThat(Lists.flatMap(cases, test -> test.option("declines")))
                        .contains(rule);
            }
        }
    }
}
