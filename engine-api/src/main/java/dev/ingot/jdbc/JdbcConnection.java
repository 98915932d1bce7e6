package dev.ingot.jdbc;

import dev.ingot.IngotException;
import dev.ingot.Session;
import java.sql.Array;
import java.sql.ClientInfoStatus;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/// A connection: one session of an engine. Every statement takes effect at once.
public abstract class JdbcConnection extends JdbcObject implements Connection {
    /// Spark's name for the one database.
    static final String SCHEMA = "default";

    private static final Set<String> TRANSACTIONAL = Set.of("commit", "rollback", "setSavepoint", "releaseSavepoint");

    private final SharedEngine shared;
    private final Session session;
    private final String url;
    private final Set<JdbcStatement> statements = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean closed = new AtomicBoolean();

    JdbcConnection(SharedEngine shared, Session session, String url) {
        this.shared = shared;
        this.session = session;
        this.url = url;
    }

    /// Takes over the caller's hold on the engine, even if it fails.
    static JdbcConnection open(SharedEngine shared, Address address) throws SQLException {
        Session session = null;
        try {
            session = shared.engine().openSession();
            address.settings().forEach(session::set);
            return Stubs.create(JdbcConnection.class, shared, session, address.url());
        } catch (IngotException failure) {
            if (session != null) {
                session.close();
            }
            shared.release();
            throw SqlExceptions.of(failure);
        }
    }

    Session session() {
        return session;
    }

    void forget(JdbcStatement statement) {
        statements.remove(statement);
    }

    void requireOpen() throws SQLException {
        if (isClosed()) {
            throw SqlExceptions.closed(Connection.class);
        }
    }

    @Override
    List<Object> wrapped() {
        return List.of(session, shared.engine());
    }

    @Override
    Object absent(String method) throws SQLException {
        requireOpen();
        if (TRANSACTIONAL.contains(method)) {
            throw SqlExceptions.noTransactions();
        }
        return super.absent(method);
    }

    @Override
    public Statement createStatement() throws SQLException {
        return track(Stubs.create(JdbcStatement.class, this));
    }

    @Override
    public Statement createStatement(int type, int concurrency) throws SQLException {
        requireForwardOnly(type, concurrency);
        return createStatement();
    }

    @Override
    public Statement createStatement(int type, int concurrency, int holdability) throws SQLException {
        setHoldability(holdability);
        return createStatement(type, concurrency);
    }

    @Override
    public PreparedStatement prepareStatement(String sql) throws SQLException {
        requireOpen();
        return track(Stubs.create(JdbcPreparedStatement.class, this, SqlExceptions.guard(() -> session.prepare(sql))));
    }

    /// No column generates keys, so there are none to return.
    @Override
    public PreparedStatement prepareStatement(String sql, int generatedKeys) throws SQLException {
        return prepareStatement(sql);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int type, int concurrency) throws SQLException {
        requireForwardOnly(type, concurrency);
        return prepareStatement(sql);
    }

    @Override
    public PreparedStatement prepareStatement(String sql, int type, int concurrency, int holdability)
            throws SQLException {
        setHoldability(holdability);
        return prepareStatement(sql, type, concurrency);
    }

    private <T extends JdbcStatement> T track(T statement) throws SQLException {
        // In this order, a close on another thread either sees the statement or is seen.
        statements.add(statement);
        requireOpen();
        return statement;
    }

    private static void requireForwardOnly(int type, int concurrency) throws SQLException {
        if (type != ResultSet.TYPE_FORWARD_ONLY || concurrency != ResultSet.CONCUR_READ_ONLY) {
            throw SqlExceptions.forwardOnly();
        }
    }

    @Override
    public Array createArrayOf(String typeName, @Nullable Object[] elements) throws SQLException {
        requireOpen();
        return JdbcArray.of(typeName.toUpperCase(Locale.ROOT), Arrays.asList(elements.clone()));
    }

    @Override
    public DatabaseMetaData getMetaData() throws SQLException {
        requireOpen();
        return Stubs.create(JdbcDatabaseMetaData.class, this, url);
    }

    @Override
    public String nativeSQL(String sql) throws SQLException {
        requireOpen();
        return sql;
    }

    @Override
    public boolean getAutoCommit() throws SQLException {
        requireOpen();
        return true;
    }

    @Override
    public void setAutoCommit(boolean on) throws SQLException {
        if (on != getAutoCommit()) {
            throw SqlExceptions.noTransactions();
        }
    }

    @Override
    public int getTransactionIsolation() throws SQLException {
        requireOpen();
        return TRANSACTION_NONE;
    }

    @Override
    public void setTransactionIsolation(int level) throws SQLException {
        if (level != getTransactionIsolation()) {
            throw SqlExceptions.noTransactions();
        }
    }

    @Override
    public boolean isReadOnly() throws SQLException {
        requireOpen();
        return false;
    }

    /// JDBC makes this a hint only.
    @Override
    public void setReadOnly(boolean readOnly) throws SQLException {
        requireOpen();
    }

    @Override
    public @Nullable String getCatalog() throws SQLException {
        requireOpen();
        return null;
    }

    /// JDBC has a driver without catalogs ignore this.
    @Override
    public void setCatalog(@Nullable String catalog) throws SQLException {
        requireOpen();
    }

    @Override
    public String getSchema() throws SQLException {
        requireOpen();
        return SCHEMA;
    }

    @Override
    public void setSchema(String schema) throws SQLException {
        if (!getSchema().equalsIgnoreCase(schema)) {
            throw new SQLException("schema \"" + schema + "\" does not exist: there is only " + SCHEMA, "42704");
        }
    }

    @Override
    public int getHoldability() throws SQLException {
        requireOpen();
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public void setHoldability(int holdability) throws SQLException {
        if (holdability != getHoldability()) {
            throw SqlExceptions.noTransactions();
        }
    }

    @Override
    public Map<String, Class<?>> getTypeMap() throws SQLException {
        requireOpen();
        return new HashMap<>();
    }

    @Override
    public Properties getClientInfo() throws SQLException {
        requireOpen();
        return new Properties();
    }

    @Override
    public @Nullable String getClientInfo(String name) throws SQLException {
        return getClientInfo().getProperty(name);
    }

    @Override
    public void setClientInfo(String name, @Nullable String value) throws SQLClientInfoException {
        throw new SQLClientInfoException(
                "client info is not supported", "0A000", Map.of(name, ClientInfoStatus.REASON_UNKNOWN_PROPERTY));
    }

    @Override
    public void setClientInfo(Properties properties) throws SQLClientInfoException {
        for (String name : properties.stringPropertyNames()) {
            setClientInfo(name, properties.getProperty(name));
        }
    }

    @Override
    public int getNetworkTimeout() throws SQLException {
        requireOpen();
        return 0;
    }

    /// There is no network to wait for.
    @Override
    public void setNetworkTimeout(Executor executor, int milliseconds) throws SQLException {
        requireOpen();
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

    /// The session is asked too, since the owner of a data source's engine may have closed that.
    @Override
    public boolean isValid(int timeoutSeconds) throws SQLException {
        SqlExceptions.notNegative(timeoutSeconds);
        try {
            session.tables();
            return !isClosed();
        } catch (IngotException _) {
            return false;
        }
    }

    @Override
    public boolean isClosed() {
        return closed.get();
    }

    @Override
    public void abort(Executor executor) {
        if (closed.compareAndSet(false, true)) {
            executor.execute(this::release);
        }
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            release();
        }
    }

    private void release() {
        statements.forEach(JdbcStatement::close);
        session.close();
        shared.release();
    }
}
