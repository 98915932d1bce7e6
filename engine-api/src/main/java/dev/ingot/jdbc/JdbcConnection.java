package dev.ingot.jdbc;

import dev.ingot.Engine;
import dev.ingot.Session;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/// A connection: an engine and one session of it. Every statement takes effect at once.
final class JdbcConnection extends JdbcObject<Connection> {
    private final Engine engine;
    private final Session session;
    private final Set<JdbcStatement<?>> statements = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    JdbcConnection(Engine engine) {
        super(Connection.class);
        this.engine = engine;
        session = engine.openSession();
    }

    Session session() {
        return session;
    }

    void forget(JdbcStatement<?> statement) {
        statements.remove(statement);
    }

    @Override
    boolean isOpen() {
        return !closed;
    }

    @Override
    List<Object> wrapped() {
        return List.of(session, engine);
    }

    public java.sql.Statement createStatement() {
        return track(new JdbcStatement<>(java.sql.Statement.class, this));
    }

    public java.sql.Statement createStatement(int type, int concurrency) throws SQLException {
        requireForwardOnly(type, concurrency);
        return createStatement();
    }

    public PreparedStatement prepareStatement(String sql) {
        return track(new JdbcPreparedStatement(this, sql));
    }

    public PreparedStatement prepareStatement(String sql, int type, int concurrency) throws SQLException {
        requireForwardOnly(type, concurrency);
        return prepareStatement(sql);
    }

    private <T extends java.sql.Statement> T track(JdbcStatement<T> statement) {
        statements.add(statement);
        return statement.facade();
    }

    private static void requireForwardOnly(int type, int concurrency) throws SQLException {
        if (type != ResultSet.TYPE_FORWARD_ONLY || concurrency != ResultSet.CONCUR_READ_ONLY) {
            throw SqlExceptions.unsupported("results can only be read, and only forwards");
        }
    }

    public DatabaseMetaData getMetaData() {
        return new JdbcDatabaseMetaData(facade()).facade();
    }

    public String nativeSQL(String sql) {
        return sql;
    }

    public boolean getAutoCommit() {
        return true;
    }

    public void setAutoCommit(boolean on) throws SQLException {
        if (!on) {
            throw SqlExceptions.noTransactions();
        }
    }

    public int getTransactionIsolation() {
        return Connection.TRANSACTION_NONE;
    }

    public void setTransactionIsolation(int level) throws SQLException {
        if (level != Connection.TRANSACTION_NONE) {
            throw SqlExceptions.noTransactions();
        }
    }

    public boolean isReadOnly() {
        return false;
    }

    /// JDBC makes this a hint only.
    public void setReadOnly(boolean readOnly) {}

    public @Nullable String getCatalog() {
        return null;
    }

    public @Nullable String getSchema() {
        return null;
    }

    public int getHoldability() {
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    public int getNetworkTimeout() {
        return 0;
    }

    public boolean isValid(int timeoutSeconds) {
        return !closed;
    }

    public void abort(Executor executor) {
        executor.execute(this::close);
    }

    public void close() {
        closed = true;
        statements.forEach(JdbcStatement::close);
        engine.close();
    }
}
