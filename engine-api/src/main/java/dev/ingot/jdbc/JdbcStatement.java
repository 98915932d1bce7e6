package dev.ingot.jdbc;

import dev.ingot.IngotException;
import dev.ingot.Query;
import dev.ingot.QueryResult;
import dev.ingot.runtime.error.SqlState;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/// Runs SQL text. Of several statements in one text, the last gives the result.
class JdbcStatement<T extends java.sql.Statement> extends JdbcObject<T> {
    private final JdbcConnection connection;
    private volatile @Nullable Query running;
    private volatile @Nullable JdbcResultSet resultSet;
    private volatile boolean closed;

    /// Completes exceptionally when the current statement runs out of time.
    private volatile CompletableFuture<?> deadline = new CompletableFuture<>();

    private long updateCount = -1;
    private long maxRows;
    private int timeoutSeconds;
    private int fetchSize;

    JdbcStatement(Class<T> type, JdbcConnection connection) {
        super(type);
        this.connection = connection;
    }

    @Override
    boolean isOpen() {
        return !closed;
    }

    @Override
    SQLException translate(IngotException failure) {
        boolean timedOut = failure.sqlState().equals(SqlState.CANCELLED.code())
                && deadline.state() == java.util.concurrent.Future.State.FAILED;
        return timedOut ? SqlExceptions.timedOut(timeoutSeconds, failure) : super.translate(failure);
    }

    public boolean execute(String sql) {
        discardResult();
        List<Query> script =
                sql.indexOf(';') < 0 ? List.of() : connection.session().script(sql);
        List<Query> queries = script.isEmpty() ? List.of(connection.session().sql(sql)) : script;
        if (timeoutSeconds > 0) {
            deadline = new CompletableFuture<>().orTimeout(timeoutSeconds, TimeUnit.SECONDS);
            var _ = deadline.whenComplete((_, failure) -> {
                if (failure instanceof TimeoutException) {
                    queries.forEach(Query::cancel);
                }
            });
        }
        for (Query query : queries.subList(0, queries.size() - 1)) {
            running = query;
            query.execute();
        }
        running = queries.getLast();
        QueryResult result = queries.getLast().run();
        if (result.columns().isEmpty()) {
            updateCount = result.affectedRows();
            result.close();
            return false;
        }
        resultSet = new JdbcResultSet(this, result, maxRows);
        return true;
    }

    public ResultSet executeQuery(String sql) throws SQLException {
        execute(sql);
        ResultSet rows = getResultSet();
        if (rows == null) {
            throw new SQLException("the statement ran, but gives no rows: use execute or executeUpdate", "07005");
        }
        return rows;
    }

    public long executeLargeUpdate(String sql) throws SQLException {
        if (execute(sql)) {
            discardResult();
            throw new SQLException("the statement gives rows: use execute or executeQuery", "07003");
        }
        return updateCount;
    }

    public int executeUpdate(String sql) throws SQLException {
        executeLargeUpdate(sql);
        return getUpdateCount();
    }

    public @Nullable ResultSet getResultSet() {
        JdbcResultSet current = resultSet;
        return current == null ? null : current.facade();
    }

    public long getLargeUpdateCount() {
        return updateCount;
    }

    public int getUpdateCount() {
        return Math.clamp(updateCount, -1, Integer.MAX_VALUE);
    }

    public boolean getMoreResults() {
        discardResult();
        return false;
    }

    private void discardResult() {
        JdbcResultSet current = resultSet;
        if (current != null) {
            current.close();
        }
        resultSet = null;
        updateCount = -1;
        deadline.cancel(false);
        deadline = new CompletableFuture<>();
    }

    public void cancel() {
        Query query = running;
        if (query != null) {
            query.cancel();
        }
    }

    public int getQueryTimeout() {
        return timeoutSeconds;
    }

    public void setQueryTimeout(int seconds) throws SQLException {
        timeoutSeconds = notNegative(seconds);
    }

    public int getMaxRows() {
        return Math.clamp(maxRows, 0, Integer.MAX_VALUE);
    }

    public void setMaxRows(int rows) throws SQLException {
        maxRows = notNegative(rows);
    }

    public int getFetchSize() {
        return fetchSize;
    }

    public void setFetchSize(int hint) throws SQLException {
        fetchSize = notNegative(hint);
    }

    private static int notNegative(int value) throws SQLException {
        if (value < 0) {
            throw SqlExceptions.invalidArgument(value + " is negative");
        }
        return value;
    }

    public int getResultSetType() {
        return ResultSet.TYPE_FORWARD_ONLY;
    }

    public int getResultSetConcurrency() {
        return ResultSet.CONCUR_READ_ONLY;
    }

    public Connection getConnection() {
        return connection.facade();
    }

    public void close() {
        closed = true;
        cancel();
        discardResult();
        connection.forget(this);
    }
}
