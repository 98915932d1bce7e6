package dev.ingot.jdbc;

import dev.ingot.ResultColumn;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;

/// The names and types of a result's columns.
final class JdbcResultSetMetaData extends JdbcObject<ResultSetMetaData> {
    private final List<ResultColumn> columns;

    JdbcResultSetMetaData(List<ResultColumn> columns) {
        super(ResultSetMetaData.class);
        this.columns = columns;
    }

    private ResultColumn at(int column) throws SQLException {
        if (column < 1 || column > columns.size()) {
            throw SqlExceptions.noSuchColumn(column);
        }
        return columns.get(column - 1);
    }

    private JdbcType type(int column) throws SQLException {
        return JdbcType.of(at(column).type());
    }

    public int getColumnCount() {
        return columns.size();
    }

    public String getColumnName(int column) throws SQLException {
        return at(column).name();
    }

    public String getColumnLabel(int column) throws SQLException {
        return at(column).name();
    }

    public String getColumnTypeName(int column) throws SQLException {
        return at(column).type();
    }

    public int getColumnType(int column) throws SQLException {
        return type(column).code();
    }

    public String getColumnClassName(int column) throws SQLException {
        return type(column).javaClass().getName();
    }

    public int getPrecision(int column) throws SQLException {
        return type(column).precision();
    }

    public int getScale(int column) throws SQLException {
        return type(column).scale();
    }

    public int getColumnDisplaySize(int column) throws SQLException {
        return type(column).displaySize();
    }

    public boolean isSigned(int column) throws SQLException {
        return Number.class.isAssignableFrom(type(column).javaClass());
    }

    public boolean isCaseSensitive(int column) throws SQLException {
        return type(column).code() == Types.VARCHAR;
    }

    public int isNullable(int column) {
        return ResultSetMetaData.columnNullableUnknown;
    }

    public boolean isAutoIncrement(int column) {
        return false;
    }

    public boolean isCurrency(int column) {
        return false;
    }

    public boolean isSearchable(int column) {
        return true;
    }

    public boolean isReadOnly(int column) {
        return true;
    }

    public boolean isWritable(int column) {
        return false;
    }

    public boolean isDefinitelyWritable(int column) {
        return false;
    }

    public String getTableName(int column) {
        return "";
    }

    public String getSchemaName(int column) {
        return "";
    }

    public String getCatalogName(int column) {
        return "";
    }
}
