package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class UnboundedStreamTest extends EngineFixture {
    private static final String COUNTS =
            "SELECT unix_seconds(window.start), count(*), sum(n) FROM events GROUP BY window(ts, '1 minute')";

    private final BufferAllocator allocator = new RootAllocator();
    private final ScriptedReader events = new ScriptedReader(session, allocator, at(0));

    /// A batch with an event at each of these seconds.
    private static String at(int... seconds) {
        return "SELECT timestamp_seconds(n) AS ts, n FROM VALUES "
                + Arrays.toString(seconds).replaceAll("[\\[\\]]", "") + " t(n)";
    }

    private static Iterator<String> lines(QueryResult result) {
        return result.rows().map(ResultRow::toString).iterator();
    }

    @AfterEach
    void nothingOfTheStreamIsRetained() throws IOException {
        session.close();
        events.close();
        allocator.close();
    }

    @Test
    void givesEachBatchAsItArrives() {
        session.execute("CREATE TABLE kinds AS SELECT * FROM VALUES (0, 'even') t(remainder, kind)");
        session.registerStream("events", events);
        try (QueryResult result = session.query(
                "WITH e AS (SELECT n FROM events WHERE n > 1) SELECT n, kind FROM e LEFT JOIN kinds ON n % 2 = remainder")) {
            Iterator<String> lines = lines(result);
            events.feed(at(1), at(0, 2), at(3));
            assertThat(lines.next()).isEqualTo("[2, even]");
            assertThat(events.loads.get()).isEqualTo(2);
            failure("55006", () -> session.query("TABLE events"));
            assertThat(lines.next()).isEqualTo("[3, null]");
        }
        events.feed(at(4, 5), at(6, 7));
        assertThat(Results.lines(session.query("SELECT n FROM events WHERE n > ? LIMIT ?", 0, 3)))
                .containsExactly("4", "5", "6");
    }

    @Test
    void givesAWindowWhenTheWatermarkPassesIt() {
        session.registerStream("events", events, "ts", Duration.ofSeconds(10));
        try (QueryResult result = session.query(COUNTS)) {
            Iterator<String> lines = lines(result);
            events.feed(at(1, 69), at(59), at(70));
            assertThat(lines.next()).isEqualTo("[0, 2, 60]");
            assertThat(result.lateRows()).isZero();
            events.feed(at(2, 60, 3), at(300));
            assertThat(lines.next()).isEqualTo("[60, 3, 199]");
            assertThat(result.lateRows()).isEqualTo(2);
            events.end();
            assertThat(lines.next()).isEqualTo("[300, 1, 300]");
            assertThat(lines.hasNext()).isFalse();
        }
    }

    @Test
    void windowsAgreeWithASimpleModelAndAreFreed() {
        SplittableRandom random = new SplittableRandom(7);
        Map<Integer, long[]> expected = new TreeMap<>();
        int watermark = Integer.MIN_VALUE;
        long late = 0;
        for (int batch = 0; batch < 60; batch++) {
            int[] seconds = random.ints(5, batch * 20 - 400, batch * 20 - 280).toArray();
            events.feed(at(seconds));
            for (int second : seconds) {
                int start = Math.floorDiv(second, 60) * 60;
                if (start + 60 <= watermark) {
                    late++;
                } else {
                    long[] totals = expected.computeIfAbsent(start, _ -> new long[2]);
                    totals[0]++;
                    totals[1] += second;
                }
            }
            watermark = Math.max(watermark, IntStream.of(seconds).max().orElseThrow() - 15);
        }
        session.registerStream("events", events.end(), "ts", Duration.ofSeconds(15));
        try (QueryResult result = session.query(COUNTS)) {
            assertThat(Results.lines(result))
                    .containsExactlyInAnyOrderElementsOf(expected.entrySet().stream()
                            .map(window -> window.getKey() + "\t" + window.getValue()[0] + "\t" + window.getValue()[1])
                            .toList());
            assertThat(result.lateRows()).isPositive().isEqualTo(late);
            assertThat(engine.memoryInUse()).isZero();
        }
    }

    @Test
    void refusesWhatCouldNeverGiveARow() {
        session.registerStream("events", events, "ts", Duration.ZERO);
        for (String sql : List.of(
                "SELECT count(*) FROM events",
                "SELECT DISTINCT n FROM events",
                "SELECT n FROM events ORDER BY n LIMIT 1",
                "SELECT count(*) FROM events GROUP BY window(ts + INTERVAL 1 SECOND, '1 minute')",
                "SELECT max(c) FROM (SELECT count(*) c FROM events GROUP BY window(ts, '1 minute'))",
                "SELECT rank() OVER (ORDER BY n) FROM events",
                "SELECT * FROM range(3) LEFT JOIN events ON id = n",
                "SELECT * FROM range(3) WHERE id IN (SELECT n FROM events)",
                "SELECT * FROM events a JOIN events b USING (n)",
                "CREATE TABLE t AS TABLE events")) {
            failure("0A000", () -> session.query(sql));
        }
        assertThat(events.loads.get()).isZero();
        failure("42K09", () -> session.registerStream("events", events, "n", Duration.ZERO));
    }

    @Test
    void closingEndsAWaitForTheNextBatch() {
        session.registerStream("events", events);
        QueryResult result = session.query("TABLE events");
        CompletableFuture<Boolean> reading = CompletableFuture.supplyAsync(() -> {
            failure("HY008", result::loadNextBatch);
            return Thread.interrupted();
        });
        while (events.loads.get() == 0) {
            Thread.onSpinWait();
        }
        result.close();
        assertThat(reading.join()).isFalse();
    }

    @Test
    void explodesRowsAsTheyCome() {
        try (QueryResult numbers = session.query("SELECT id FROM range(2)")) {
            session.registerStream("numbers", numbers);
            assertThat(rows("SELECT explode(array(id, id + 5)) FROM numbers")).containsExactly("0", "5", "1", "6");
        }
    }
}
