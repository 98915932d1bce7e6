package dev.ingot.jmh.race;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RaceTest {
    private static final Trial TRIAL = new Trial(0, 1, "SELECT * FROM t");

    private static final Course BY_SECOND_COLUMN = new Course() {
        @Override
        public String name(int query) {
            return "Q" + query;
        }

        @Override
        public Optional<List<Integer>> partialOrder(int query) {
            return Optional.<List<Integer>>of(List.of(1)).filter(columns -> !columns.isEmpty());
        }
    };

    /// DuckDB with a table of the given rows, standing for either side.
    private static Entrant holding(String name, String rows) {
        return new Entrant(name, 0, () -> DuckDbContender.running(List.of("CREATE TABLE t AS VALUES " + rows), 1));
    }

    private static Map<Integer, String> faults(String ours, String theirs, Trial trial) {
        Race race = new Race(BY_SECOND_COLUMN, holding("ours", ours), List.of(holding("theirs", theirs)));
        race.runInterleaved(List.of(trial));
        return race.faults();
    }

    @Test
    void rowsThatTieMayComeInAnyOrder() {
        assertThat(faults("(1, 9), (2, 9), (3, 5)", "(2, 9), (1, 9), (3, 5)", TRIAL))
                .isEmpty();
    }

    @Test
    void aWrongValueOrOrderIsAFault() {
        assertThat(faults("(1, 9)", "(1, 8)", TRIAL).get(1)).contains("[1, 9] instead of [1, 8]");
        assertThat(faults("(1, 9), (3, 5)", "(3, 5), (1, 9)", TRIAL)).containsOnlyKeys(1);
    }

    @Test
    void aFailureIsAFault() {
        assertThat(faults("(1)", "(1)", new Trial(0, 1, "SELECT * FROM missing"))
                        .get(1))
                .contains("theirs failed", "missing");
    }

    @Test
    void aVariantThatOverrunsIsStoppedAndIsNoFault() {
        try (IngotContender ingot = IngotContender.running(List.of(), Map.of())) {
            Variant endless = new Variant(
                    ingot, Map.of(), _ -> "SELECT max(id % 7) FROM range(1000000000000000)", Duration.ofMillis(20));
            Race race = new Race(query -> "", new Variant(ingot).named("quick"), List.of(endless.named("endless")));
            race.runRotating(Trial.rounds(0, 2, List.of(1), _ -> "SELECT 6"));
            assertThat(race.standings().getFirst().peerMillis()).containsExactly(Double.POSITIVE_INFINITY);
        }
    }

    @Test
    void theFigureIsTheGeometricMeanOfRatiosToTheBetterPeer() {
        Race race =
                new Race(BY_SECOND_COLUMN, timed("Ingot", 1, 4), List.of(timed("memory", 8, 3), timed("file", 9, 2)));
        StringWriter text = new StringWriter();
        new Report(List.of(race), new PrintWriter(text)).printQueries("DuckDB");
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
}
