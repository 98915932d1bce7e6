package dev.ingot.jdbc;

import dev.ingot.IngotException;
import dev.ingot.QueryResult;
import dev.ingot.ResultColumn;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A cursor over a [QueryResult]'s batches.
final class JdbcResultSet extends JdbcObject<ResultSet> {
    private final JdbcStatement<?> statement;
    private final QueryResult result;
    private final List<ResultColumn> columns;
    private final long maxRows;
    private long rowNumber;
    private int rowInBatch = -1;
    private int batchRows;
    private boolean afterLast;
    private boolean wasNull;
    private volatile boolean closed;

    /// @param maxRows 0 for no limit
    JdbcResultSet(JdbcStatement<?> statement, QueryResult result, long maxRows) {
        super(ResultSet.class);
        this.statement = statement;
        this.result = result;
        this.maxRows = maxRows == 0 ? Long.MAX_VALUE : maxRows;
        columns = result.columns();
    }

    @Override
    boolean isOpen() {
        return !closed;
    }

    @Override
    List<Object> wrapped() {
        return List.of(result);
    }

    @Override
    SQLException translate(IngotException failure) {
        return statement.translate(failure);
    }

    public boolean next() {
        if (afterLast || rowNumber == maxRows || (++rowInBatch >= batchRows && !nextBatch())) {
            afterLast = true;
            result.close();
            return false;
        }
        rowNumber++;
        return true;
    }

    private boolean nextBatch() {
        rowInBatch = 0;
        batchRows = 0;
        boolean loaded = result.loadNextBatch();
        batchRows = result.getVectorSchemaRoot().getRowCount();
        return loaded;
    }

    public int findColumn(String label) throws SQLException {
        for (int i = 0; i < columns.size(); i++) {
            if (columns.get(i).name().equalsIgnoreCase(label)) {
                return i + 1;
            }
        }
        throw SqlExceptions.noSuchColumn('"' + label + '"');
    }

    private @Nullable Object value(int column) throws SQLException {
        if (column < 1 || column > columns.size()) {
            throw SqlExceptions.noSuchColumn(column);
        }
        if (afterLast || batchRows == 0) {
            throw new SQLException("the cursor is not on a row", "24000");
        }
        Object value = result.value(column - 1, rowInBatch);
        wasNull = value == null;
        return value;
    }

    public boolean wasNull() {
        return wasNull;
    }

    public @Nullable Object getObject(int column) throws SQLException {
        Object value = value(column);
        return switch (value) {
            case LocalDate date -> Conversions.convert(date, Date.class);
            case Instant instant -> Timestamp.from(instant);
            case LocalDateTime dateTime -> Timestamp.valueOf(dateTime);
            case null, default -> value;
        };
    }

    public <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
        Object value = value(column);
        if (value == null) {
            return null;
        }
        return type.cast(type == String.class ? result.text(column - 1, rowInBatch) : Conversions.convert(value, type));
    }

    private <T> T orZero(int column, Class<T> type, T zero) throws SQLException {
        return Objects.requireNonNullElse(getObject(column, type), zero);
    }

    public @Nullable String getString(int column) throws SQLException {
        return getObject(column, String.class);
    }

    public boolean getBoolean(int column) throws SQLException {
        return orZero(column, Boolean.class, false);
    }

    public byte getByte(int column) throws SQLException {
        return orZero(column, Byte.class, (byte) 0);
    }

    public short getShort(int column) throws SQLException {
        return orZero(column, Short.class, (short) 0);
    }

    public int getInt(int column) throws SQLException {
        return orZero(column, Integer.class, 0);
    }

    public long getLong(int column) throws SQLException {
        return orZero(column, Long.class, 0L);
    }

    public float getFloat(int column) throws SQLException {
        return orZero(column, Float.class, 0f);
    }

    public double getDouble(int column) throws SQLException {
        return orZero(column, Double.class, 0d);
    }

    public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
        return getObject(column, BigDecimal.class);
    }

    public byte @Nullable [] getBytes(int column) throws SQLException {
        return getObject(column, byte[].class);
    }

    public @Nullable Date getDate(int column) throws SQLException {
        return getObject(column, Date.class);
    }

    public @Nullable Timestamp getTimestamp(int column) throws SQLException {
        return getObject(column, Timestamp.class);
    }

    public ResultSetMetaData getMetaData() {
        return new JdbcResultSetMetaData(columns).facade();
    }

    public java.sql.Statement getStatement() {
        return statement.facade();
    }

    public int getRow() {
        return afterLast ? 0 : Math.clamp(rowNumber, 0, Integer.MAX_VALUE);
    }

    public boolean isAfterLast() {
        return afterLast && rowNumber > 0;
    }

    public int getType() {
        return ResultSet.TYPE_FORWARD_ONLY;
    }

    public int getConcurrency() {
        return ResultSet.CONCUR_READ_ONLY;
    }

    public int getFetchSize() {
        return statement.getFetchSize();
    }

    /// JDBC makes this a hint only.
    public void setFetchSize(int hint) {}

    public void close() {
        closed = true;
        result.close();
    }
}
