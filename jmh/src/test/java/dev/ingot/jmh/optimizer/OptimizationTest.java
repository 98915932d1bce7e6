package dev.ingot.jmh.optimizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.Engine;
import dev.ingot.Session;
import dev.ingot.cli.tpch.Answer;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// A workload is of use only while its optimization changes how it runs.
class OptimizationTest {
    private static final Engine ENGINE = Engine.open();

    @BeforeAll
    static void load() {
        Optimization.createTables(100_000).forEach(ENGINE.openSession()::execute);
    }

    @AfterAll
    static void close() {
        ENGINE.close();
    }

    @ParameterizedTest
    @EnumSource
    void changesThePlanAndNotTheAnswer(Optimization optimization) {
        Session on = ENGINE.openSession();
        Session off = ENGINE.openSession();
        optimization.settingsForOff().forEach(off::set);
        assertThat(Answer.of(on, optimization.query())).isEqualTo(Answer.of(off, optimization.query()));
        assertThat(operatorsRun(on, optimization)).isNotEmpty().isNotEqualTo(operatorsRun(off, optimization));
    }

    private static List<String> operatorsRun(Session session, Optimization optimization) {
        return Answer.of(session, "EXPLAIN ANALYZE " + optimization.query()).rows().stream()
                .flatMap(row -> String.valueOf(row.getFirst()).lines())
                .map(String::strip)
                .filter(line -> line.matches("(Scan|\\w+Join|\\w+Aggregate) .*"))
                .toList();
    }
}
