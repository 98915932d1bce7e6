package dev.ingot.jdbc;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;

/// A statement that keeps its text. It takes no parameters.
final class JdbcPreparedStatement extends JdbcStatement<PreparedStatement> {
    private final String sql;

    JdbcPreparedStatement(JdbcConnection connection, String sql) {
        super(PreparedStatement.class, connection);
        this.sql = sql;
    }

    public boolean execute() {
        return execute(sql);
    }

    public ResultSet executeQuery() throws SQLException {
        return executeQuery(sql);
    }

    public int executeUpdate() throws SQLException {
        return executeUpdate(sql);
    }

    public long executeLargeUpdate() throws SQLException {
        return executeLargeUpdate(sql);
    }
}
