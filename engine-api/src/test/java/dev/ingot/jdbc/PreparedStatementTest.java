package dev.ingot.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.BatchUpdateException;
import java.sql.Date;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TimeZone;
import org.junit.jupiter.api.Test;

class PreparedStatementTest extends JdbcFixture {
    @Test
    void bindsEachKindOfValue() throws SQLException {
        PreparedStatement select = connection.prepareStatement("SELECT " + "?, ".repeat(15) + "?;");
        select.setBoolean(1, true);
        select.setByte(2, (byte) -1);
        select.setShort(3, (short) 300);
        select.setLong(4, Long.MIN_VALUE);
        select.setFloat(5, 1.5f);
        select.setBigDecimal(6, new BigDecimal("1.50"));
        select.setString(7, "it's; -- é");
        byte[] bytes = {'a', 'b'};
        select.setBytes(8, bytes);
        bytes[0] = 'x';
        select.setDate(9, Date.valueOf("2020-02-29"));
        select.setNull(10, Types.INTEGER);
        select.setArray(11, connection.createArrayOf("int", new Integer[] {1, null}));
        select.setObject(12, "2.345", Types.DECIMAL, 2);
        select.setObject(13, 7L, Types.VARCHAR);
        select.setCharacterStream(14, new StringReader("abcdef"), 3);
        select.setBinaryStream(15, new ByteArrayInputStream(bytes));
        fails(SQLException.class, "07001", select::executeQuery);
        select.setObject(16, Map.of("k", new long[] {5}));
        assertThat(lines(select.executeQuery()))
                .containsExactly(
                        "true|-1|300|-9223372036854775808|1.5|1.50|it's; -- é|ab|2020-02-29|null|[1, null]|2.35|7|abc|xb|{k -> [5]}");
        fails(SQLException.class, "07009", () -> select.setInt(17, 0));
        fails(SQLException.class, "HY010", () -> select.executeQuery("SELECT 1"));
        select.clearParameters();
        fails(SQLException.class, "07001", select::addBatch);
    }

    @Test
    void describesParametersAndColumnsBeforeRunning() throws SQLException {
        statement.execute("CREATE TABLE t (id BIGINT, price DECIMAL(12,2), name STRING, day DATE)");
        assertThat(parameterTypes("INSERT INTO t (name, price) VALUES (?, ?), (?, ?)"))
                .containsExactly("STRING", "DECIMAL(12,2)", "STRING", "DECIMAL(12,2)");
        assertThat(
                        parameterTypes(
                                "SELECT ?, CAST(? AS INT) FROM t WHERE id = ? AND EXISTS (SELECT 1 FROM t WHERE day BETWEEN ? AND ?) AND name IN (?, 'a')"))
                .containsExactly("UNKNOWN", "INT", "BIGINT", "DATE", "DATE", "STRING");
        assertThat(parameterTypes("SELECT * FROM t WHERE name LIKE ? AND day < ? LIMIT ? OFFSET ?"))
                .containsExactly("STRING", "DATE", "INT", "INT");
        assertThat(connection
                        .prepareStatement("SELECT price FROM t WHERE id = ? LIMIT ?")
                        .getMetaData()
                        .getScale(1))
                .isEqualTo(2);
        assertThat(connection.prepareStatement("INSERT INTO t (id) VALUES (?)").getMetaData())
                .isNull();
    }

    private List<String> parameterTypes(String sql) throws SQLException {
        ParameterMetaData parameters = connection.prepareStatement(sql).getParameterMetaData();
        List<String> types = new ArrayList<>();
        for (int parameter = 1; parameter <= parameters.getParameterCount(); parameter++) {
            types.add(parameters.getParameterTypeName(parameter));
        }
        return types;
    }

    @Test
    void timestampsComeBackWhateverTheZones() throws SQLException {
        statement.execute(
                "SET time_zone = 'Asia/Kathmandu'; CREATE TABLE t (id INT, instant TIMESTAMP, reading TIMESTAMP_NTZ, day DATE)");
        Timestamp time = Timestamp.valueOf("2021-06-01 23:30:00.123456");
        Calendar lima = Calendar.getInstance(TimeZone.getTimeZone("America/Lima"));
        Timestamp early = Timestamp.from(Instant.parse("2021-06-01T03:00:00Z"));
        PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?, ?, ?)");
        insert.setInt(1, 1);
        insert.setTimestamp(2, time);
        insert.setTimestamp(3, time);
        insert.setTimestamp(4, time);
        assertThat(insert.executeUpdate()).isOne();
        insert.setInt(1, 2);
        insert.setTimestamp(2, early, lima);
        insert.setTimestamp(3, early, lima);
        insert.setDate(4, new Date(early.toInstant().toEpochMilli()), lima);
        insert.execute();

        PreparedStatement select = connection.prepareStatement("SELECT * FROM t WHERE instant = ? AND reading = ?");
        select.setObject(1, time);
        select.setObject(2, time);
        ResultSet rows = select.executeQuery();
        assertThat(rows.next()).isTrue();
        assertThat(List.of(rows.getObject(2), rows.getObject(3), rows.getObject(4)))
                .containsExactly(time, time, Date.valueOf("2021-06-01"));

        rows = firstRow("SELECT * FROM t WHERE id = 2");
        assertThat(List.of(rows.getString(2), rows.getString(3), rows.getString(4)))
                .containsExactly("2021-06-01 08:45:00", "2021-05-31 22:00:00", "2021-05-31");
        assertThat(List.of(rows.getTimestamp(2, lima), rows.getTimestamp(3, lima)))
                .containsOnly(early);
        assertThat(rows.getObject(2, LocalDateTime.class)).isEqualTo("2021-06-01T08:45:00");
        assertThat(rows.getDate(4, lima))
                .hasTime(Instant.parse("2021-05-31T05:00:00Z").toEpochMilli());
    }

    @Test
    void insertsABatch() throws SQLException {
        statement.execute("CREATE TABLE t (id BIGINT, name STRING)");
        PreparedStatement insert = connection.prepareStatement("INSERT INTO t VALUES (?, ?)");
        for (int id = 0; id < 50_000; id++) {
            insert.setInt(1, id);
            insert.setString(2, id % 5 == 0 ? null : "n" + id);
            insert.addBatch();
        }
        assertThat(insert.executeBatch()).hasSize(50_000).containsOnly(1);
        assertThat(insert.executeBatch()).isEmpty();
        ResultSet rows = statement.executeQuery("SELECT * FROM t");
        for (int id = 0; id < 50_000; id++) {
            assertThat(rows.next()
                            && rows.getInt(1) == id
                            && Objects.equals(rows.getString(2), id % 5 == 0 ? null : "n" + id))
                    .isTrue();
        }
        assertThat(rows.next()).isFalse();
    }

    @Test
    void aFailedBatchCountsWhatTookEffect() throws SQLException {
        statement.execute("CREATE TABLE t (id INT NOT NULL)");
        for (String source : List.of("VALUES (?)", "SELECT ? + 0")) {
            statement.execute("TRUNCATE TABLE t");
            PreparedStatement insert = connection.prepareStatement("INSERT INTO t " + source);
            for (Object value : List.of(1, 2, 1e30)) {
                insert.setObject(1, value);
                insert.addBatch();
            }
            assertThatThrownBy(insert::executeBatch).isInstanceOfSatisfying(BatchUpdateException.class, failure -> {
                assertThat(failure.getUpdateCounts()).containsExactly(1, 1);
                assertThat(failure.getSQLState()).isEqualTo("22003");
            });
            assertThat(lines(statement.executeQuery("SELECT * FROM t"))).containsExactly("1", "2");
        }
        statement.addBatch("INSERT INTO t VALUES (3), (4)");
        statement.addBatch("SELECT 1");
        assertThatThrownBy(statement::executeBatch)
                .isInstanceOfSatisfying(
                        BatchUpdateException.class,
                        failure -> assertThat(failure.getUpdateCounts()).containsExactly(2));
    }

    @Test
    void aTimeoutStopsABatch() throws SQLException {
        statement.execute("CREATE TABLE t (id BIGINT)");
        PreparedStatement insert = connection.prepareStatement("INSERT INTO t SELECT sum(id % 7) FROM range(?)");
        insert.setLong(1, 1L << 50);
        insert.addBatch();
        insert.setQueryTimeout(1);
        assertThatThrownBy(insert::executeBatch)
                .isInstanceOf(BatchUpdateException.class)
                .hasCauseInstanceOf(SQLTimeoutException.class);
    }
}
