package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.LongStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class StreamingTest extends EngineFixture {
    private static final String ENDLESS_ROWS = "SELECT id FROM range(100000000000)";
    private static final String ENDLESS_WORK = "SELECT sum(id % 7) FROM range(100000000000)";

    /// A small memory limit makes the buffer small, so writers are blocked again and again.
    @ParameterizedTest
    @CsvSource({"1, 2048, 1", "4, 2048, 1", "4, 64, 1", "4, 2048, 50000"})
    void rowsComeInOrderUnderBackPressure(int threads, int batchSize, int step) {
        session.execute("SET threads = " + threads + "; SET batch_size = " + batchSize);
        limitWithoutSpilling("2MB");
        long expected = 0;
        try (QueryResult result = session.query("SELECT id FROM range(1000000) WHERE id % " + step + " = 0")) {
            while (result.loadNextBatch()) {
                BigIntVector ids = (BigIntVector) result.getVectorSchemaRoot().getVector(0);
                for (int row = 0; row < ids.getValueCount(); row++, expected += step) {
                    if (ids.get(row) != expected) {
                        assertThat(ids.get(row)).isEqualTo(expected);
                    }
                }
            }
            assertThat(result.loadNextBatch()).isFalse();
            assertThat(engine.memoryInUse())
                    .as("an exhausted result holds nothing")
                    .isZero();
        }
        assertThat(expected).isEqualTo(1_000_000);
    }

    @Test
    void theBranchesOfAUnionComeInOrder() {
        limitWithoutSpilling("4MB");
        assertThat(rows("SELECT id FROM range(200000) UNION ALL SELECT id + 200000 FROM range(200000)"))
                .isEqualTo(LongStream.range(0, 400_000).mapToObj(Long::toString).toList());
    }

    @Test
    void anUnreadResultHoldsUpNoOtherQueryAndClosesCleanly() {
        try (QueryResult endless = session.query(ENDLESS_ROWS)) {
            assertThat(endless.loadNextBatch()).isTrue();
            assertThat(rows("SELECT sum(id) FROM range(1000001)")).containsExactly("500000500000");
            assertThat(engine.memoryInUse()).isLessThan(64 << 20);
        }
        assertThat(engine.memoryInUse()).isZero();
    }

    @Test
    void aFailureMidwayIsNeverMistakenForTheEnd() {
        try (QueryResult result = session.query("SELECT 1 DIV (300000 - id) FROM range(600000)")) {
            failure("22012", () -> Results.lines(result));
            failure("22012", result::loadNextBatch);
        }
        assertThat(rows("SELECT 1")).containsExactly("1");
    }

    @Test
    void cancellingStopsAReader() {
        Query query = session.sql(ENDLESS_ROWS);
        try (QueryResult result = query.run()) {
            result.loadNextBatch();
            query.cancel();
            failure("HY008", result::loadNextBatch);
        }
        failure("HY008", query::run);
    }

    @Test
    void anotherThreadCanCancel() throws Exception {
        Query query = session.sql(ENDLESS_WORK);
        whileRunning(query, query::cancel);
    }

    @Test
    void aBatchOfEndlessPairsCanBeCancelled() throws Exception {
        Query query = session.sql("SELECT /*+ BROADCAST(r) */ l.id FROM range(2000) l LEFT ANTI JOIN range(20000) r"
                + " ON contains(repeat(r.id || '-' || l.id, 100), 'x')");
        try (ExecutorService executor = Executors.newSingleThreadExecutor()) {
            Future<?> stopped = executor.submit(() -> failure("HY008", query::execute));
            while (engine.compiledClasses() < 2 && !stopped.isDone()) {
                Thread.sleep(1);
            }
            Thread.sleep(50);
            query.cancel();
            stopped.get();
        }
    }

    @Test
    void anotherThreadCanCloseTheEngine() throws Exception {
        whileRunning(session.sql("CREATE TABLE t AS " + ENDLESS_WORK.replace(" FROM", " AS s FROM")), engine::close);
    }

    private void whileRunning(Query query, Runnable stop) throws Exception {
        try (ExecutorService executor = Executors.newSingleThreadExecutor()) {
            Future<?> stopped = executor.submit(() -> failure("HY008", query::execute));
            while (engine.memoryInUse() == 0 && !stopped.isDone()) {
                Thread.sleep(1);
            }
            stop.run();
            stopped.get();
        }
        assertThat(engine.memoryInUse()).isZero();
    }

    @Test
    void aResultOutlivesItsEngineUntilItIsClosed() {
        session.execute("CREATE TABLE t AS SELECT id, CAST(id AS STRING) AS name FROM range(100000)");
        try (QueryResult result = session.query("SELECT name FROM t")) {
            result.loadNextBatch();
            engine.close();
            assertThat(result.value(0, 7)).isEqualTo("7");
            failure("08003", result::loadNextBatch);
        }
        failure("08003", () -> session.query("SELECT 1"));
        failure("08003", engine::openSession);
        session.close();
    }

    @Test
    void aReaderKeepsADroppedTableAlive() {
        session.execute("SET threads = 1; CREATE TABLE t AS SELECT id FROM range(50000)");
        try (QueryResult result = session.query("SELECT id FROM t")) {
            session.execute("INSERT INTO t VALUES (1); DROP TABLE t");
            assertThat(Results.lines(result)).hasSize(50_000).endsWith("49999");
        }
        assertThat(engine.memoryInUse()).isZero();
    }

    @Test
    void batchesInTheCallersAllocatorCanBeKept() {
        try (BufferAllocator allocator = new RootAllocator();
                BigIntVector kept = new BigIntVector("kept", allocator)) {
            try (QueryResult result = session.sql("SELECT id * 2 FROM range(3)").run(allocator)) {
                result.loadNextBatch();
                result.getVectorSchemaRoot().getVector(0).makeTransferPair(kept).transfer();
            }
            engine.close();
            assertThat(kept.get(2)).isEqualTo(4);
        }
    }
}
