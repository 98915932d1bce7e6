package dev.ingot.jdbc;

import dev.ingot.Engine;
import dev.ingot.SqlToken;
import dev.ingot.jdbc.CatalogRows.Filter;
import dev.ingot.runtime.function.FunctionFamily;
import dev.ingot.runtime.function.FunctionSummary;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.RowIdLifetime;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// What tools ask of a database. Of the questions that have no method here, those in [#TRUE] are true and the other
/// yes-or-no ones false, no maximum is known, and every listing is empty.
public abstract class JdbcDatabaseMetaData extends JdbcObject implements DatabaseMetaData {
    static final Set<String> TRUE = Set.of(
            "allTablesAreSelectable",
            "nullPlusNonNullIsNull",
            "nullsAreSortedLow",
            "storesMixedCaseIdentifiers",
            "storesMixedCaseQuotedIdentifiers",
            "supportsBatchUpdates",
            "supportsColumnAliasing",
            "supportsCorrelatedSubqueries",
            "supportsExpressionsInOrderBy",
            "supportsFullOuterJoins",
            "supportsGroupBy",
            "supportsGroupByBeyondSelect",
            "supportsGroupByUnrelated",
            "supportsLikeEscapeClause",
            "supportsLimitedOuterJoins",
            "supportsNonNullableColumns",
            "supportsOpenCursorsAcrossCommit",
            "supportsOpenStatementsAcrossCommit",
            "supportsOrderByUnrelated",
            "supportsOuterJoins",
            "supportsSchemasInDataManipulation",
            "supportsSchemasInTableDefinitions",
            "supportsSubqueriesInComparisons",
            "supportsSubqueriesInExists",
            "supportsSubqueriesInIns",
            "supportsTableCorrelationNames",
            "supportsUnion",
            "supportsUnionAll");

    private final JdbcConnection connection;
    private final String url;

    JdbcDatabaseMetaData(JdbcConnection connection, String url) {
        this.connection = connection;
        this.url = url;
    }

    @Override
    Object absent(String method) throws SQLException {
        if (!method.startsWith("get")) {
            return TRUE.contains(method);
        }
        if (method.startsWith("getMax")) {
            return 0;
        }
        Optional<Listing> listing = Listing.givenBy(method);
        return listing.isPresent() ? listing.get().of(List.of()) : super.absent(method);
    }

    private ResultSet list(Listing listing, Function<CatalogRows, List<List<@Nullable Object>>> rows)
            throws SQLException {
        connection.requireOpen();
        return listing.of(SqlExceptions.guard(() -> rows.apply(new CatalogRows(connection.session()))));
    }

    @Override
    public ResultSet getTables(
            @Nullable String catalog, @Nullable String schema, @Nullable String table, String @Nullable [] types)
            throws SQLException {
        return list(
                Listing.TABLES,
                rows -> rows.tables(
                        new Filter(catalog, schema, table),
                        types == null ? CatalogRows.TABLE_TYPES : Arrays.asList(types)));
    }

    @Override
    public ResultSet getColumns(
            @Nullable String catalog, @Nullable String schema, @Nullable String table, @Nullable String column)
            throws SQLException {
        return list(Listing.COLUMNS, rows -> rows.columns(new Filter(catalog, schema, table), column));
    }

    @Override
    public ResultSet getTableTypes() {
        return Listing.TABLE_TYPES.of(
                CatalogRows.TABLE_TYPES.stream().map(CatalogRows::row).toList());
    }

    @Override
    public ResultSet getSchemas() {
        return getSchemas(null, null);
    }

    @Override
    public ResultSet getSchemas(@Nullable String catalog, @Nullable String schema) {
        return Listing.SCHEMAS.of(
                new Filter(catalog, schema, null).admits(JdbcConnection.SCHEMA, "")
                        ? List.of(CatalogRows.row(JdbcConnection.SCHEMA))
                        : List.of());
    }

    @Override
    public ResultSet getTypeInfo() {
        return Listing.TYPES.of(CatalogRows.types());
    }

    @Override
    public ResultSet getFunctions(@Nullable String catalog, @Nullable String schema, @Nullable String function) {
        return Listing.FUNCTIONS.of(CatalogRows.functions(new Filter(catalog, schema, function)));
    }

    private static String namesIn(FunctionFamily family) {
        return family.summaries().stream().map(FunctionSummary::name).collect(Collectors.joining(","));
    }

    @Override
    public Connection getConnection() {
        return connection;
    }

    @Override
    public String getURL() {
        return url;
    }

    @Override
    public String getUserName() {
        return "";
    }

    @Override
    public String getDatabaseProductName() {
        return "Ingot";
    }

    @Override
    public String getDriverName() {
        return "Ingot JDBC driver";
    }

    @Override
    public String getDatabaseProductVersion() {
        return Engine.version();
    }

    @Override
    public String getDriverVersion() {
        return Engine.version();
    }

    @Override
    public int getDatabaseMajorVersion() {
        return IngotDriver.versionPart(0);
    }

    @Override
    public int getDatabaseMinorVersion() {
        return IngotDriver.versionPart(1);
    }

    @Override
    public int getDriverMajorVersion() {
        return IngotDriver.versionPart(0);
    }

    @Override
    public int getDriverMinorVersion() {
        return IngotDriver.versionPart(1);
    }

    @Override
    public int getJDBCMajorVersion() {
        return 4;
    }

    @Override
    public int getJDBCMinorVersion() {
        return 3;
    }

    @Override
    public String getIdentifierQuoteString() {
        return "`";
    }

    @Override
    public String getSQLKeywords() {
        return String.join(",", SqlToken.keywords());
    }

    @Override
    public String getNumericFunctions() {
        return namesIn(FunctionFamily.MATHEMATICS);
    }

    @Override
    public String getStringFunctions() {
        return namesIn(FunctionFamily.STRINGS);
    }

    @Override
    public String getTimeDateFunctions() {
        return namesIn(FunctionFamily.TIME);
    }

    @Override
    public String getSystemFunctions() {
        return "";
    }

    @Override
    public String getSearchStringEscape() {
        return String.valueOf(NamePattern.ESCAPE);
    }

    @Override
    public String getExtraNameCharacters() {
        return "";
    }

    @Override
    public String getSchemaTerm() {
        return "database";
    }

    @Override
    public String getProcedureTerm() {
        return "procedure";
    }

    @Override
    public String getCatalogTerm() {
        return "catalog";
    }

    @Override
    public String getCatalogSeparator() {
        return ".";
    }

    @Override
    public int getSQLStateType() {
        return sqlStateSQL;
    }

    @Override
    public int getDefaultTransactionIsolation() {
        return Connection.TRANSACTION_NONE;
    }

    @Override
    public int getResultSetHoldability() {
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public RowIdLifetime getRowIdLifetime() {
        return RowIdLifetime.ROWID_UNSUPPORTED;
    }

    @Override
    public boolean supportsTransactionIsolationLevel(int level) {
        return level == Connection.TRANSACTION_NONE;
    }

    @Override
    public boolean supportsResultSetType(int type) {
        return type == ResultSet.TYPE_FORWARD_ONLY;
    }

    @Override
    public boolean supportsResultSetConcurrency(int type, int concurrency) {
        return supportsResultSetType(type) && concurrency == ResultSet.CONCUR_READ_ONLY;
    }

    @Override
    public boolean supportsResultSetHoldability(int holdability) {
        return holdability == getResultSetHoldability();
    }
}
