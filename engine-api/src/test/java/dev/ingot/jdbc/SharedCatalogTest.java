package dev.ingot.jdbc;

import static dev.ingot.jdbc.JdbcFixture.fails;
import static dev.ingot.jdbc.JdbcFixture.lines;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.Engine;
import dev.ingot.Session;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;

class SharedCatalogTest {
    private static List<String> tables(Connection connection) throws SQLException {
        return lines(connection.getMetaData().getTables(null, null, null, null), "TABLE_NAME");
    }

    @Test
    void aNamedCatalogLastsWhileAConnectionIsOpen() throws SQLException {
        Connection first = DriverManager.getConnection("jdbc:ingot:mem:shop");
        Engine engine = first.unwrap(Engine.class);
        first.createStatement().execute("CREATE TABLE t AS SELECT 1 AS a; CREATE TEMPORARY VIEW mine AS SELECT 2");
        fails(SQLException.class, "42K0I", () -> DriverManager.getConnection("jdbc:ingot:mem:shop?nothing=1"));
        try (Connection second = DriverManager.getConnection("jdbc:ingot:mem:shop?time_zone=Asia/Tokyo&threads=1");
                Connection other = DriverManager.getConnection("jdbc:ingot:mem:other")) {
            first.close();
            first.close();
            assertThat(tables(second)).containsExactly("t");
            assertThat(second.unwrap(Session.class).timeZone()).isEqualTo(ZoneId.of("Asia/Tokyo"));
            assertThat(tables(other)).isEmpty();
        }
        assertThat(engine.memoryInUse()).isZero();
        try (Connection later = DriverManager.getConnection("jdbc:ingot:mem:shop")) {
            assertThat(tables(later)).isEmpty();
        }
        fails(SQLException.class, "08003", first::createStatement);
        fails(SQLException.class, "0A000", () -> DriverManager.getConnection("jdbc:ingot:file:shop"));
    }

    @Test
    void aDataSourceKeepsItsTablesBetweenConnections() throws SQLException {
        IngotDataSource source = new IngotDataSource();
        try (Connection connection = source.getConnection()) {
            connection.createStatement().execute("CREATE TABLE t AS SELECT 1 AS a");
        }
        Connection last = source.getConnection();
        source.close();
        assertThat(tables(last)).containsExactly("t");
        last.close();
        assertThat(last.unwrap(Engine.class).memoryInUse()).isZero();
        fails(SQLException.class, "HY010", source::getConnection);
    }

    @Test
    void aDataSourceLeavesItsOwnersEngineOpen() throws SQLException {
        Engine engine = Engine.open();
        engine.openSession().execute("CREATE TABLE t (a INT)");
        try (IngotDataSource source = new IngotDataSource(engine);
                Connection connection = source.getConnection()) {
            assertThat(tables(connection)).containsExactly("t");
        }
        try (IngotDataSource source = new IngotDataSource(engine);
                Connection connection = source.getConnection()) {
            assertThat(connection.isValid(0)).isTrue();
            engine.close();
            assertThat(connection.isValid(0)).isFalse();
        }
    }
}
