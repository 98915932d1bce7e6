package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class AppenderTest extends EngineFixture {
    @Test
    void copiesArraysAndShowsThemAtAFlush() {
        session.execute("CREATE TABLE t (id BIGINT, name STRING, day DATE, price DECIMAL(6,2), ok BOOLEAN)");
        try (Appender appender = session.appender("t")) {
            int[] ids = {1, 2};
            appender.append(
                    ids,
                    new String[] {"a", null},
                    new LocalDate[] {null, LocalDate.of(2020, 2, 29)},
                    new BigDecimal[] {new BigDecimal("1.005"), BigDecimal.TEN},
                    new boolean[] {true, false});
            ids[0] = 9;
            assertThat(rows("TABLE t")).isEmpty();
        }
        assertThat(rows("TABLE t")).containsExactly("1\ta\tNULL\t1.01\ttrue", "2\tNULL\t2020-02-29\t10.00\tfalse");
    }

    @Test
    void keepsTheOrderOfManyChunksOfAnyKind() {
        record Entry(long id) {}
        session.execute("CREATE TABLE t (other INT, id BIGINT)");
        long next = 0;
        try (Appender appender = session.appender("t", "id")) {
            for (int size : new int[] {0, 1, 1001, 40_000, 7, 33_000}) {
                appender.appendFirst(
                        size, (Object) LongStream.range(next, next + size + 3).toArray());
                next += size;
            }
            appender.appendRecords(Entry.class, List.of(new Entry(next++)));
            try (QueryResult result = session.query("SELECT ?", next++)) {
                result.loadNextBatch();
                appender.appendBatch(result.getVectorSchemaRoot());
            }
        }
        assertThat(rows("SELECT id FROM t"))
                .isEqualTo(LongStream.range(0, next).mapToObj(Long::toString).toList());
    }

    @Test
    void refusesWhatInsertWould() {
        session.execute("CREATE TABLE t (id INT NOT NULL, day DATE)");
        Appender appender = session.appender("t");
        failure("22023", () -> appender.append(new int[1], new LocalDate[2]));
        failure("KD000", () -> appender.append(new int[1], new double[1]));
        failure("21S01", () -> appender.append((Object) new int[1]));
        failure("42P01", () -> session.appender("missing").append((Object) new int[1]));
        appender.append(new Integer[] {1, null}, new LocalDate[2]);
        failure("42000", appender::close);
        failure("08003", appender::flush);
        assertThat(rows("TABLE t")).isEmpty();
    }
}
