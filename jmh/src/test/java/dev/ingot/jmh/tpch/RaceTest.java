package dev.ingot.jmh.tpch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.cli.tpch.TpchQueries;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RaceTest {
    private static final Trial TRIAL = new Trial(0, 11, "SELECT * FROM t");

    /// DuckDB with a table of the given rows, standing for either side.
    private static Entrant holding(String name, String rows) {
        return new Entrant(name, 0, () -> DuckDbContender.running(List.of("CREATE TABLE t AS VALUES " + rows), 1));
    }

    private static Race race(String ours, String theirs, Trial trial) {
        Race race = new Race(holding("ours", ours), List.of(holding("theirs", theirs)));
        race.runInterleaved(List.of(trial));
        return race;
    }

    @Test
    void rowsThatTieMayComeInAnyOrder() {
        assertThat(race("(1, 9), (2, 9), (3, 5)", "(2, 9), (1, 9), (3, 5)", TRIAL)
                        .faults())
                .isEmpty();
    }

    @Test
    void aWrongValueOrOrderIsAFault() {
        assertThat(race("(1, 9)", "(1, 8)", TRIAL).faults().get(11)).contains("[1, 9] instead of [1, 8]");
        assertThat(race("(1, 9), (3, 5)", "(3, 5), (1, 9)", TRIAL).faults()).containsOnlyKeys(11);
    }

    @Test
    void aFailureIsAFault() {
        assertThat(race("(1)", "(1)", new Trial(0, 1, "SELECT * FROM missing"))
                        .faults()
                        .get(1))
                .contains("theirs failed", "missing");
    }

    @Test
    void theFigureIsTheGeometricMeanOfRatiosToTheBetterPeer() {
        Race race = new Race(timed("Ingot", 1, 4), List.of(timed("memory", 8, 3), timed("file", 9, 2)));
        StringWriter text = new StringWriter();
        new Report(race, new PrintWriter(text)).printQueries(List.of(1, 2));
        assertThat(text.toString()).contains("Geometric mean of 2 queries: 2.00x DuckDB. Worst: Q2 at 0.50x.");
    }

    /// Each query's median is as given, among a quicker and a far slower run.
    private static Entrant timed(String name, long... medians) {
        Entrant entrant = holding(name, "(0)");
        for (int query = 1; query <= medians.length; query++) {
            for (long nanos : new long[] {1_000_000_000, 1, medians[query - 1] * 1_000_000}) {
                entrant.addTime(query, nanos);
            }
        }
        return entrant;
    }

    @Test
    void tablesAreToldFromColumnsOfTheSameName() {
        assertThat(Trial.tablesOf(List.of(new Trial(0, 13, TpchQueries.text(13)))))
                .containsExactlyInAnyOrder("customer", "orders");
        assertThat(TableNames.replace(
                        "select nation from (select n as nation from nation n1) group by nation", _ -> "t"))
                .isEqualTo("select nation from (select n as nation from t n1) group by nation");
    }

    @Test
    void everyQueryTakesNewParameters() {
        Parameters parameters = new Parameters(1, 1);
        for (int query = 1; query <= TpchQueries.COUNT; query++) {
            int number = query;
            assertThat(Stream.generate(() -> parameters.text(number)).limit(20).distinct())
                    .hasSizeGreaterThan(3);
        }
    }
}
