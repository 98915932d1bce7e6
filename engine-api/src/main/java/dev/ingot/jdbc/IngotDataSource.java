package dev.ingot.jdbc;

import dev.ingot.Engine;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.logging.Logger;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/// Connections that share one catalog. It keeps the tables from its first connection until it is closed, so they
/// outlast the connections that a pool retires. Thread-safe.
public final class IngotDataSource extends JdbcObject implements DataSource, AutoCloseable {
    private Address address = new Address(Address.PREFIX, null, Map.of());
    private @Nullable SharedEngine shared;
    private @Nullable PrintWriter logWriter;
    private int loginTimeout;
    private boolean closed;

    /// A data source with a catalog of its own, unless [#setUrl] names one.
    public IngotDataSource() {}

    /// A data source over the tables of an engine, which the caller closes.
    public IngotDataSource(Engine engine) {
        shared = SharedEngine.borrow(engine);
    }

    public synchronized String getUrl() {
        return address.url();
    }

    /// Chooses the catalog and the settings, before the first connection.
    public synchronized void setUrl(String url) throws SQLException {
        if (shared != null) {
            throw new SQLException("the data source already has its engine", "HY010");
        }
        address = Address.parse(url, null);
    }

    @Override
    public synchronized Connection getConnection() throws SQLException {
        if (closed) {
            throw SqlExceptions.closed(DataSource.class);
        }
        if (shared == null) {
            shared = SqlExceptions.guard(() -> SharedEngine.acquire(address));
        }
        return JdbcConnection.open(shared.retain(), address);
    }

    /// Ingot has no users, so the credentials are ignored.
    @Override
    public Connection getConnection(@Nullable String user, @Nullable String password) throws SQLException {
        return getConnection();
    }

    @Override
    public synchronized @Nullable PrintWriter getLogWriter() {
        return logWriter;
    }

    @Override
    public synchronized void setLogWriter(@Nullable PrintWriter writer) {
        logWriter = writer;
    }

    @Override
    public synchronized int getLoginTimeout() {
        return loginTimeout;
    }

    @Override
    public synchronized void setLoginTimeout(int seconds) {
        loginTimeout = seconds;
    }

    @Override
    public Logger getParentLogger() {
        return Logger.getLogger("dev.ingot");
    }

    /// Lets go of the catalog, which lasts until its open connections close.
    @Override
    public synchronized void close() {
        if (!closed && shared != null) {
            shared.release();
        }
        closed = true;
    }
}
