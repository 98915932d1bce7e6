package dev.ingot.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ingot.Engine;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/// A connection for each test, which must leave no memory behind.
abstract class JdbcFixture {
    Connection connection;
    Statement statement;

    @BeforeEach
    void connect() throws SQLException {
        connection = DriverManager.getConnection("jdbc:ingot:");
        statement = connection.createStatement();
    }

    @AfterEach
    void closeWithoutLeaks() throws SQLException {
        Engine engine = connection.unwrap(Engine.class);
        connection.close();
        assertThat(statement.isClosed()).isTrue();
        assertThat(engine.memoryInUse()).isZero();
    }

    ResultSet firstRow(String sql) throws SQLException {
        ResultSet rows = statement.executeQuery(sql);
        assertThat(rows.next()).isTrue();
        return rows;
    }

    /// Each row as the text of some columns, or else of all.
    static List<String> lines(ResultSet rows, String... labels) throws SQLException {
        try (rows) {
            List<String> lines = new ArrayList<>();
            while (rows.next()) {
                StringJoiner line = new StringJoiner("|");
                for (int index = 0;
                        index
                                < (labels.length > 0
                                        ? labels.length
                                        : rows.getMetaData().getColumnCount());
                        index++) {
                    line.add(labels.length > 0 ? rows.getString(labels[index]) : rows.getString(index + 1));
                }
                lines.add(line.toString());
            }
            return lines;
        }
    }

    static void fails(Class<? extends SQLException> type, String sqlState, ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        type, failure -> assertThat(failure.getSQLState()).isEqualTo(sqlState));
    }
}
