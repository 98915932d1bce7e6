package dev.ingot.jdbc;

import dev.ingot.Query;
import dev.ingot.QueryResult;
import dev.ingot.ResultColumn;
import dev.ingot.Session;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// Runs SQL text. Of several statements in one text, the last gives the result.
public abstract class JdbcStatement extends JdbcObject implements Statement {
    /// The work of a batch, which reports the count of each of its statements once that has taken effect.
    interface Batch {
        void run(Execution execution, LongConsumer stored) throws SQLException;
    }

    private final JdbcConnection connection;
    private final List<String> batch = new ArrayList<>();
    private volatile Execution execution = new Execution(0);
    private volatile @Nullable JdbcResultSet resultSet;
    private volatile boolean closed;
    private long updateCount = -1;
    /// What a command that also gives a report has stored; otherwise -1.
    private long reportedCount = -1;
    private long maxRows;
    private int timeoutSeconds;
    private int fetchSize;
    private boolean poolable;
    private boolean closeOnCompletion;

    JdbcStatement(JdbcConnection connection) {
        this.connection = connection;
    }

    final void requireOpen() throws SQLException {
        if (closed) {
            throw SqlExceptions.closed(Statement.class);
        }
    }

    final Session session() {
        return connection.session();
    }

    /// Ends the last execution, and starts one that `cancel` and `close` will reach.
    final Execution begin() throws SQLException {
        discardResult();
        Execution next = new Execution(timeoutSeconds);
        execution = next;
        requireOpen();
        return next;
    }

    /// Runs the query that gives the result, and says whether that is rows.
    final boolean run(Execution current, Query query) throws SQLException {
        QueryResult result = current.start(query, Query::run);
        List<ResultColumn> columns = result.columns();
        if (columns.isEmpty()) {
            updateCount = result.affectedRows();
            result.close();
            return false;
        }
        reportedCount = result.isCommand() ? result.affectedRows() : -1;
        resultSet = JdbcResultSet.of(
                this,
                new QueryRows(result, columns, current),
                maxRows,
                session().timeZone());
        if (closed) {
            discardResult();
            requireOpen();
        }
        return true;
    }

    final ResultSet requireRows(boolean gaveRows) throws SQLException {
        ResultSet rows = getResultSet();
        if (!gaveRows || rows == null) {
            throw new SQLException("the statement ran, but gives no rows: use execute or executeUpdate", "07005");
        }
        return rows;
    }

    final long requireCount(boolean gaveRows) throws SQLException {
        if (gaveRows) {
            discardResult();
            if (reportedCount < 0) {
                throw SqlExceptions.givesRows();
            }
            updateCount = reportedCount;
        }
        return updateCount;
    }

    final long[] runBatch(Batch work) throws SQLException {
        Execution current = begin();
        LongStream.Builder counts = LongStream.builder();
        try {
            work.run(current, counts);
        } catch (SQLException failure) {
            throw new BatchUpdateException(
                    failure.getMessage(),
                    failure.getSQLState(),
                    0,
                    counts.build().toArray(),
                    failure);
        } finally {
            discardResult();
        }
        return counts.build().toArray();
    }

    private boolean runScript(Execution current, String sql) throws SQLException {
        List<Query> script =
                sql.indexOf(';') < 0 ? List.of() : current.await(() -> session().script(sql));
        if (script.isEmpty()) {
            return run(current, session().sql(sql));
        }
        for (Query query : script.subList(0, script.size() - 1)) {
            current.start(query, Query::execute);
        }
        return run(current, script.getLast());
    }

    @Override
    public boolean execute(String sql) throws SQLException {
        return runScript(begin(), sql);
    }

    @Override
    public boolean execute(String sql, int generatedKeys) throws SQLException {
        return execute(sql);
    }

    @Override
    public ResultSet executeQuery(String sql) throws SQLException {
        return requireRows(execute(sql));
    }

    @Override
    public long executeLargeUpdate(String sql) throws SQLException {
        return requireCount(execute(sql));
    }

    @Override
    public long executeLargeUpdate(String sql, int generatedKeys) throws SQLException {
        return executeLargeUpdate(sql);
    }

    @Override
    public int executeUpdate(String sql) throws SQLException {
        return saturated(executeLargeUpdate(sql));
    }

    @Override
    public int executeUpdate(String sql, int generatedKeys) throws SQLException {
        return executeUpdate(sql);
    }

    @Override
    public void addBatch(String sql) throws SQLException {
        requireOpen();
        batch.add(sql);
    }

    @Override
    public void clearBatch() throws SQLException {
        requireOpen();
        batch.clear();
    }

    @Override
    public long[] executeLargeBatch() throws SQLException {
        List<String> texts = List.copyOf(batch);
        clearBatch();
        return runBatch((current, stored) -> {
            for (String sql : texts) {
                stored.accept(requireCount(runScript(current, sql)));
            }
        });
    }

    @Override
    public int[] executeBatch() throws SQLException {
        return LongStream.of(executeLargeBatch())
                .mapToInt(JdbcStatement::saturated)
                .toArray();
    }

    static int saturated(long count) {
        return Math.clamp(count, -1, Integer.MAX_VALUE);
    }

    @Override
    public @Nullable ResultSet getResultSet() throws SQLException {
        requireOpen();
        return resultSet;
    }

    /// No column generates keys.
    @Override
    public ResultSet getGeneratedKeys() throws SQLException {
        requireOpen();
        return ListedRows.resultSet(List.of(), List.of());
    }

    @Override
    public long getLargeUpdateCount() throws SQLException {
        requireOpen();
        return updateCount;
    }

    @Override
    public int getUpdateCount() throws SQLException {
        return saturated(getLargeUpdateCount());
    }

    @Override
    public boolean getMoreResults() throws SQLException {
        requireOpen();
        discardResult();
        return false;
    }

    @Override
    public boolean getMoreResults(int current) throws SQLException {
        if (current == KEEP_CURRENT_RESULT) {
            throw SqlExceptions.unsupported("a statement has one open result at a time");
        }
        return getMoreResults();
    }

    private void discardResult() {
        JdbcResultSet current = resultSet;
        resultSet = null;
        updateCount = -1;
        if (current != null) {
            current.discard();
        }
    }

    /// The user has closed the current result set.
    final void completed() {
        if (closeOnCompletion) {
            close();
        }
    }

    @Override
    public void cancel() throws SQLException {
        requireOpen();
        execution.cancel();
    }

    @Override
    public int getQueryTimeout() throws SQLException {
        requireOpen();
        return timeoutSeconds;
    }

    @Override
    public void setQueryTimeout(int seconds) throws SQLException {
        requireOpen();
        SqlExceptions.notNegative(seconds);
        timeoutSeconds = seconds;
    }

    @Override
    public long getLargeMaxRows() throws SQLException {
        requireOpen();
        return maxRows;
    }

    @Override
    public void setLargeMaxRows(long rows) throws SQLException {
        requireOpen();
        SqlExceptions.notNegative(rows);
        maxRows = rows;
    }

    @Override
    public int getMaxRows() throws SQLException {
        return saturated(getLargeMaxRows());
    }

    @Override
    public void setMaxRows(int rows) throws SQLException {
        setLargeMaxRows(rows);
    }

    @Override
    public int getMaxFieldSize() throws SQLException {
        requireOpen();
        return 0;
    }

    @Override
    public void setMaxFieldSize(int bytes) throws SQLException {
        if (bytes != getMaxFieldSize()) {
            throw SqlExceptions.unsupported("values are never cut short");
        }
    }

    @Override
    public int getFetchSize() throws SQLException {
        requireOpen();
        return fetchSize;
    }

    @Override
    public void setFetchSize(int hint) throws SQLException {
        requireOpen();
        SqlExceptions.notNegative(hint);
        fetchSize = hint;
    }

    @Override
    public int getFetchDirection() {
        return ResultSet.FETCH_FORWARD;
    }

    /// JDBC makes this a hint only.
    @Override
    public void setFetchDirection(int hint) throws SQLException {
        requireOpen();
    }

    /// Either way, an escape in braces is a syntax error.
    @Override
    public void setEscapeProcessing(boolean on) throws SQLException {
        requireOpen();
    }

    @Override
    public int getResultSetType() {
        return ResultSet.TYPE_FORWARD_ONLY;
    }

    @Override
    public int getResultSetConcurrency() {
        return ResultSet.CONCUR_READ_ONLY;
    }

    @Override
    public int getResultSetHoldability() {
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public boolean isPoolable() {
        return poolable;
    }

    @Override
    public void setPoolable(boolean hint) {
        poolable = hint;
    }

    @Override
    public void closeOnCompletion() throws SQLException {
        requireOpen();
        closeOnCompletion = true;
    }

    @Override
    public boolean isCloseOnCompletion() {
        return closeOnCompletion;
    }

    @Override
    public @Nullable SQLWarning getWarnings() throws SQLException {
        requireOpen();
        return null;
    }

    @Override
    public void clearWarnings() throws SQLException {
        requireOpen();
    }

    @Override
    public Connection getConnection() throws SQLException {
        requireOpen();
        return connection;
    }

    @Override
    public boolean isClosed() {
        return closed;
    }

    @Override
    public void close() {
        closed = true;
        execution.cancel();
        discardResult();
        connection.forget(this);
    }
}
