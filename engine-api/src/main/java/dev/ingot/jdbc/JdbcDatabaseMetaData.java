package dev.ingot.jdbc;

import dev.ingot.Engine;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;

/// What a tool asks on connecting. Tables and columns cannot be listed.
final class JdbcDatabaseMetaData extends JdbcObject<DatabaseMetaData> {
    private final Connection connection;

    JdbcDatabaseMetaData(Connection connection) {
        super(DatabaseMetaData.class);
        this.connection = connection;
    }

    public Connection getConnection() {
        return connection;
    }

    public String getURL() {
        return IngotDriver.URL;
    }

    public String getDatabaseProductName() {
        return "Ingot";
    }

    public String getDriverName() {
        return "Ingot JDBC driver";
    }

    public String getDatabaseProductVersion() {
        return Engine.version();
    }

    public String getDriverVersion() {
        return Engine.version();
    }

    public int getDatabaseMajorVersion() {
        return IngotDriver.versionPart(0);
    }

    public int getDatabaseMinorVersion() {
        return IngotDriver.versionPart(1);
    }

    public int getDriverMajorVersion() {
        return IngotDriver.versionPart(0);
    }

    public int getDriverMinorVersion() {
        return IngotDriver.versionPart(1);
    }

    public String getIdentifierQuoteString() {
        return "`";
    }

    public int getSQLStateType() {
        return DatabaseMetaData.sqlStateSQL;
    }

    public boolean supportsTransactions() {
        return false;
    }

    public int getDefaultTransactionIsolation() {
        return Connection.TRANSACTION_NONE;
    }

    public boolean supportsBatchUpdates() {
        return false;
    }

    public boolean supportsResultSetType(int type) {
        return type == ResultSet.TYPE_FORWARD_ONLY;
    }
}
