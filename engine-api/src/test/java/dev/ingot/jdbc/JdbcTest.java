package dev.ingot.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Date;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.util.List;
import java.util.Properties;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JdbcTest extends JdbcFixture {
    @Test
    void runsCommandsAndQueries() throws SQLException {
        assertThat(statement.execute("CREATE TABLE t (id INT, price DECIMAL(12,2), name STRING, day DATE)"))
                .isFalse();
        assertThat(statement.executeUpdate(
                        "INSERT INTO t VALUES (1, 2.5, 'a', DATE '2020-02-29'), (2, NULL, NULL, NULL);"))
                .isEqualTo(2);

        ResultSet rows = statement.executeQuery("SELECT * FROM t ORDER BY id");
        assertThat(statement.getUpdateCount()).isEqualTo(-1);
        assertThat(rows.next()).isTrue();
        assertThat(rows.getLong("ID")).isEqualTo(1);
        assertThat(rows.getBigDecimal(2)).isEqualTo(new BigDecimal("2.50"));
        assertThat(rows.getString(2)).isEqualTo("2.50");
        assertThat(rows.getInt(2)).isEqualTo(2);
        assertThat(rows.getObject("day")).isEqualTo(Date.valueOf("2020-02-29"));
        assertThat(rows.getObject("day", LocalDate.class)).isEqualTo(LocalDate.of(2020, 2, 29));
        assertThat(rows.wasNull()).isFalse();
        assertThat(rows.next()).isTrue();
        assertThat(rows.getDouble("price")).isZero();
        assertThat(rows.wasNull()).isTrue();
        assertThat(rows.getString("name")).isNull();
        assertThat(rows.next()).isFalse();
        assertThat(rows.next()).isFalse();
        fails(SQLException.class, "24000", () -> rows.getInt(1));
        assertThat(statement.getMoreResults()).isFalse();
        fails(SQLException.class, "HY010", rows::next);
    }

    @Test
    void copyCountsAsAnUpdate(@TempDir Path folder) throws SQLException {
        Path file = folder.resolve("ids.csv");
        assertThat(statement.executeUpdate("COPY (SELECT * FROM range(3)) TO '" + file + "'"))
                .isEqualTo(3);
        assertThat(file).hasContent("id\n0\n1\n2\n");
    }

    @Test
    void describesColumnsOfAnEmptyResult() throws SQLException {
        ResultSetMetaData columns = statement
                .executeQuery("SELECT id, 12.345 AS d, 'x' AS s, TIMESTAMP '2020-01-01 00:00:00' FROM range(0)")
                .getMetaData();
        assertThat(columns.getColumnCount()).isEqualTo(4);
        assertThat(columns.getColumnLabel(2)).isEqualTo("d");
        assertThat(columns.getColumnType(1)).isEqualTo(Types.BIGINT);
        assertThat(columns.getColumnType(3)).isEqualTo(Types.VARCHAR);
        assertThat(List.of(columns.getPrecision(2), columns.getScale(2))).containsExactly(5, 3);
        assertThat(columns.getColumnClassName(4)).isEqualTo(Timestamp.class.getName());
        fails(SQLException.class, "07009", () -> columns.getColumnName(5));
    }

    @Test
    void readsAcrossBatchesUpToTheRowLimit() throws SQLException {
        PreparedStatement prepared = connection.prepareStatement("SELECT id FROM range(100000000000)");
        prepared.setMaxRows(5000);
        for (int run = 0; run < 2; run++) {
            long sum = 0;
            for (ResultSet rows = prepared.executeQuery(); rows.next(); ) {
                sum += rows.getLong(1);
            }
            assertThat(sum).isEqualTo(4999L * 5000 / 2);
        }
    }

    @Test
    void errorsKeepTheirSqlStates() throws SQLException {
        fails(SQLSyntaxErrorException.class, "42601", () -> statement.execute("SELEC 1"));
        fails(SQLSyntaxErrorException.class, "42P01", () -> statement.execute("SELECT * FROM nowhere"));
        fails(
                SQLDataException.class,
                "22012",
                () -> statement.executeQuery("SELECT 1 / id FROM range(1)").next());

        ResultSet rows = statement.executeQuery("SELECT 3000000000, 'abc', DATE '2020-01-01'");
        rows.next();
        fails(SQLDataException.class, "22003", () -> rows.getInt(1));
        fails(SQLDataException.class, "22018", () -> rows.getInt(2));
        fails(SQLDataException.class, "07006", () -> rows.getInt(3));
        fails(SQLException.class, "07009", () -> rows.getInt("missing"));
    }

    @Test
    void aTimeoutStopsTheQuery() throws SQLException {
        statement.setQueryTimeout(1);
        fails(
                SQLTimeoutException.class,
                "HYT00",
                () -> statement
                        .executeQuery("SELECT sum(id % 7) FROM range(100000000000)")
                        .next());
        assertThat(statement.executeQuery("SELECT 1").next()).isTrue();
    }

    @Test
    void refusesWhatSuggestsPersistence() {
        for (ThrowingCallable call : List.<ThrowingCallable>of(
                () -> DriverManager.getConnection("jdbc:ingot:some.db"),
                () -> connection.setAutoCommit(false),
                connection::rollback,
                connection::setSavepoint,
                () -> connection.createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_UPDATABLE))) {
            fails(SQLFeatureNotSupportedException.class, "0A000", call);
        }
    }

    @Test
    void propertiesAreSettings() throws SQLException {
        Properties properties = new Properties();
        properties.put("threads", 3);
        properties.put("user", "anyone");
        try (Connection configured = DriverManager.getConnection("jdbc:ingot:", properties)) {
            ResultSet setting = configured.createStatement().executeQuery("SET threads");
            setting.next();
            assertThat(setting.getInt("value")).isEqualTo(3);
        }
        properties.put("database", "x");
        fails(SQLException.class, "42K0I", () -> DriverManager.getConnection("jdbc:ingot:", properties));
    }
}
