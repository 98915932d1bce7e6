package dev.ingot.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.QueryResult;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Array;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Struct;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.Period;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ResultSetTest extends JdbcFixture {
    record Point(int x, String label) {}

    @Test
    void readsEachColumnOfManyBatches() throws SQLException {
        ResultSet rows = statement.executeQuery("""
            SELECT CAST(n AS INT), n * 1000000007, n / 4, CAST(n / 4 AS DECIMAL(18,2)), repeat('é', abs(n) % 5), CAST(n AS DECIMAL(30,0)), n % 3 = 0
            FROM (SELECT if(id % 7 = 3, NULL, id - 5000) AS n FROM range(10000))""");
        assertThat(rows.isBeforeFirst()).isTrue();
        for (int id = 0; id < 10_000; id++) {
            rows.next();
            int n = id - 5000;
            assertThat(rows.getBoolean(7)).isEqualTo(id % 7 != 3 && n % 3 == 0);
            assertThat(Arrays.asList(
                            rows.getRow(),
                            rows.getInt(1),
                            rows.getLong(2),
                            rows.getDouble(3),
                            rows.getBigDecimal(4),
                            rows.getString(5),
                            rows.getLong(6),
                            rows.wasNull()))
                    .isEqualTo(
                            id % 7 == 3
                                    ? Arrays.asList(id + 1, 0, 0L, 0d, null, null, 0L, true)
                                    : Arrays.asList(
                                            id + 1,
                                            n,
                                            n * 1000000007L,
                                            n / 4d,
                                            BigDecimal.valueOf(n * 25L, 2),
                                            "é".repeat(Math.abs(n) % 5),
                                            (long) n,
                                            false));
        }
        assertThat(rows.next()).isFalse();
        assertThat(rows.isAfterLast()).isTrue();
    }

    @Test
    void readsNestedValues() throws SQLException {
        ResultSet rows = firstRow(
                "SELECT array(1, NULL, 3) AS a, named_struct('x', 1, 'label', 'p') AS s, map('k', array(DATE '2020-02-29')) AS m, array(array(7))");
        Array array = rows.getArray("a");
        assertThat((Integer[]) array.getArray()).containsExactly(1, null, 3);
        assertThat(array.getBaseType()).isEqualTo(Types.INTEGER);
        assertThat(lines(array.getResultSet(2, 5))).containsExactly("2|null", "3|3");
        assertThat(rows.getObject(1, Long[].class)).containsExactly(1L, null, 3L);
        fails(SQLDataException.class, "22018", () -> rows.getObject(1, int[].class));
        assertThat(rows.getObject(4, int[][].class)).isDeepEqualTo(new int[][] {{7}});
        assertThat(((Struct) rows.getObject("s")).getAttributes()).containsExactly(1, "p");
        assertThat(rows.getObject(2, Point.class)).isEqualTo(new Point(1, "p"));
        assertThat((Date[]) ((Array) ((Map<?, ?>) rows.getObject(3)).get("k")).getArray())
                .containsExactly(Date.valueOf("2020-02-29"));
        assertThat((Object) rows.getObject(3, Map.class)).isEqualTo(Map.of("k", List.of(LocalDate.of(2020, 2, 29))));
        assertThat(List.of(
                        rows.getMetaData().getColumnType(1), rows.getMetaData().getColumnType(2)))
                .containsExactly(Types.ARRAY, Types.STRUCT);
    }

    @Test
    void keepsFieldsThatShareAName() throws SQLException {
        ResultSet rows = firstRow("SELECT struct(1 AS a, 2 AS a_0, 3 AS a)");
        assertThat(((Struct) rows.getObject(1)).getAttributes()).containsExactly(1, 2, 3);
        assertThat((Object) rows.getObject(1, Map.class)).isEqualTo(Map.of("a_1", 1, "a_0", 2, "a_2", 3));
        assertThat(rows.getString(1)).isEqualTo("{1, 2, 3}");
    }

    @Test
    void convertsToTheClassThatIsAskedFor() throws SQLException {
        ResultSet rows = firstRow(
                "SELECT TIMESTAMP '2020-01-01 10:00:00+02:00', INTERVAL '1-2' YEAR TO MONTH, '2020-01-01 10:00:00', '00000000-0000-0001-0000-000000000002', '1e999999999', 'HALF_UP', 7");
        assertThat(rows.getObject(1, OffsetDateTime.class)).isEqualTo("2020-01-01T08:00Z");
        assertThat(rows.getObject(1, LocalDate.class)).isEqualTo("2020-01-01");
        assertThat(rows.getObject(2)).isEqualTo(Period.of(1, 2, 0));
        assertThat(rows.getObject(3, Instant.class)).isEqualTo("2020-01-01T10:00:00Z");
        assertThat(rows.getObject(4, UUID.class)).isEqualTo(new UUID(1, 2));
        fails(SQLDataException.class, "22003", () -> rows.getLong(5));
        assertThat(rows.getObject(6, RoundingMode.class)).isEqualTo(RoundingMode.HALF_UP);
        assertThat(rows.getObject(7, long.class)).isEqualTo(7L);
        fails(SQLException.class, "0A000", rows::previous);
    }

    @Test
    void unwrapsToArrow() throws SQLException {
        QueryResult arrow =
                statement.executeQuery("SELECT id FROM range(10000)").unwrap(QueryResult.class);
        long count = 0;
        while (arrow.loadNextBatch()) {
            count += arrow.getVectorSchemaRoot().getRowCount();
        }
        assertThat(count).isEqualTo(10_000);
    }

    @Test
    void cancellingEndsOnlyTheCurrentExecution() throws SQLException {
        ResultSet rows = firstRow("SELECT id FROM range(100000000000)");
        statement.cancel();
        fails(SQLException.class, "HY008", () -> lines(rows));
        statement.closeOnCompletion();
        firstRow("SELECT 1").close();
        assertThat(statement.isClosed()).isTrue();
    }

    @Test
    void anotherThreadMayCloseWhileRowsAreRead() throws Exception {
        for (int round = 0; round < 20; round++) {
            Statement closing = connection.createStatement();
            ResultSet rows = closing.executeQuery("SELECT id, CAST(id AS STRING), array(id) FROM range(100000000000)");
            CountDownLatch reading = new CountDownLatch(1 + 500 * round);
            FutureTask<SQLException> reader = new FutureTask<>(() -> {
                try {
                    for (long id = 0; rows.next(); id++) {
                        reading.countDown();
                        assertThat(List.of(rows.getLong(1), rows.getLong(2), rows.getObject(3, long[].class)[0]))
                                .containsOnly(id);
                    }
                    throw new AssertionError("the rows ended");
                } catch (SQLException failure) {
                    return failure;
                }
            });
            new Thread(reader).start();
            reading.await(10, TimeUnit.SECONDS);
            closing.close();
            assertThat(reader.get().getSQLState()).isIn("HY008", "HY010", "08003");
        }
    }
}
