package dev.ingot.jdbc;

import dev.ingot.jdbc.CopiedColumn.Kind;
import dev.ingot.runtime.host.JavaTypes;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.sql.Struct;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Calendar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A forward-only cursor over batches of [Rows].
public abstract class JdbcResultSet extends JdbcObject implements LabelledGetters {
    private final @Nullable JdbcStatement statement;
    private final Rows rows;
    private final Conversions conversions;
    private final long maxRows;

    /// The columns of the current batch that have been read, where they have a copy.
    private final @Nullable CopiedColumn[] copies;

    private final Map<String, Integer> labels = new HashMap<>();
    private long rowsBeforeBatch;
    private int batchRows;
    private int row = -1;
    private boolean ended;
    private boolean wasNull;
    private int fetchSize;
    private volatile boolean closed;

    /// One argument, since reflection generates code, at a first query's expense, to pass more than three.
    record Parts(@Nullable JdbcStatement statement, Rows rows, long maxRows, ZoneId zone) {}

    JdbcResultSet(Parts parts) {
        statement = parts.statement();
        rows = parts.rows();
        maxRows = parts.maxRows() == 0 ? Long.MAX_VALUE : parts.maxRows();
        conversions = new Conversions(parts.zone());
        copies = new CopiedColumn[rows.columns().size()];
    }

    /// @param maxRows 0 for no limit
    static JdbcResultSet of(@Nullable JdbcStatement statement, Rows rows, long maxRows, ZoneId zone) {
        return Stubs.create(JdbcResultSet.class, new Parts(statement, rows, maxRows, zone));
    }

    private void requireOpen() throws SQLException {
        if (closed) {
            throw SqlExceptions.closed(ResultSet.class);
        }
    }

    @Override
    List<Object> wrapped() {
        return rows.wrapped();
    }

    @Override
    public boolean next() throws SQLException {
        requireOpen();
        if (row + 1 == batchRows && !nextBatch()) {
            return false;
        }
        row++;
        return true;
    }

    /// Moves to before the first row of the next batch, and says whether there is one.
    private boolean nextBatch() throws SQLException {
        rowsBeforeBatch += batchRows;
        batchRows = 0;
        row = -1;
        Arrays.fill(copies, null);
        if (!ended && rowsBeforeBatch < maxRows) {
            batchRows = (int) Math.min(rows.nextBatch(), maxRows - rowsBeforeBatch);
        }
        ended = batchRows == 0;
        if (ended) {
            rows.close();
        }
        return !ended;
    }

    @Override
    public int findColumn(String label) throws SQLException {
        requireOpen();
        Integer known = labels.get(label);
        if (known != null) {
            return known;
        }
        for (int column = 1; column <= copies.length; column++) {
            if (rows.columns().get(column - 1).name().equalsIgnoreCase(label)) {
                labels.put(label, column);
                return column;
            }
        }
        throw SqlExceptions.noSuchColumn('"' + label + '"');
    }

    /// Checks that the column can be read, and gives its copy if it has one. It then sets [#wasNull].
    private @Nullable CopiedColumn copy(int column) throws SQLException {
        requireOpen();
        if (column < 1 || column > copies.length) {
            throw SqlExceptions.noSuchColumn(column);
        }
        CopiedColumn copy = copies[column - 1];
        if (copy == null) {
            if (row < 0) {
                throw new SQLException("the cursor is not on a row", "24000");
            }
            copy = rows.copy(column - 1);
            if (copy == null) {
                return null;
            }
            copies[column - 1] = copy;
        }
        wasNull = copy.isNull(row);
        return copy;
    }

    private @Nullable Object value(int column) throws SQLException {
        CopiedColumn copy = copy(column);
        if (copy != null) {
            return wasNull ? null : copy.valueAt(row);
        }
        Object value = rows.value(column - 1, row);
        wasNull = value == null;
        return value;
    }

    private <T> @Nullable T converted(int column, Class<T> type) throws SQLException {
        Object value = value(column);
        return value == null ? null : conversions.convert(value, type);
    }

    private <T> T orZero(int column, Class<T> type, T zero) throws SQLException {
        return Objects.requireNonNullElse(converted(column, type), zero);
    }

    @Override
    public boolean wasNull() throws SQLException {
        requireOpen();
        return wasNull;
    }

    @Override
    public int getInt(int column) throws SQLException {
        CopiedColumn copy = copy(column);
        if (copy != null && !wasNull) {
            if (copy.kind() == Kind.INT) {
                return copy.intAt(row);
            }
            if (copy.kind() == Kind.BIGINT && copy.longAt(row) == (int) copy.longAt(row)) {
                return (int) copy.longAt(row);
            }
        }
        return orZero(column, Integer.class, 0);
    }

    @Override
    public long getLong(int column) throws SQLException {
        CopiedColumn copy = copy(column);
        if (copy != null && !wasNull) {
            if (copy.kind() == Kind.BIGINT) {
                return copy.longAt(row);
            }
            if (copy.kind() == Kind.INT) {
                return copy.intAt(row);
            }
        }
        return orZero(column, Long.class, 0L);
    }

    @Override
    public double getDouble(int column) throws SQLException {
        CopiedColumn copy = copy(column);
        if (copy != null && !wasNull && copy.kind() == Kind.DOUBLE) {
            return copy.doubleAt(row);
        }
        return value(column) instanceof Number number ? number.doubleValue() : orZero(column, Double.class, 0d);
    }

    @Override
    public @Nullable String getString(int column) throws SQLException {
        CopiedColumn copy = copy(column);
        if (copy != null && !wasNull && copy.kind() == Kind.STRING) {
            return copy.stringAt(row);
        }
        return value(column) == null ? null : rows.text(column - 1, row);
    }

    @Override
    public @Nullable Object getObject(int column) throws SQLException {
        Object value = value(column);
        return value == null || value instanceof Number || value instanceof String || value instanceof Boolean
                ? value
                : rows.toJdbc(column - 1, value);
    }

    @Override
    public @Nullable Object getObject(int column, Map<String, Class<?>> types) throws SQLException {
        SqlExceptions.noTypeMap(types);
        return getObject(column);
    }

    @Override
    @SuppressWarnings("unchecked") // the T of a primitive's class is its box
    public <T> @Nullable T getObject(int column, Class<T> type) throws SQLException {
        if (type == String.class) {
            return type.cast(getString(column));
        }
        if (type == Object.class || type == Array.class || type == Struct.class) {
            Object value = getObject(column);
            return value == null ? null : conversions.convert(value, type);
        }
        return converted(column, (Class<T>) JavaTypes.boxed(type));
    }

    @Override
    public boolean getBoolean(int column) throws SQLException {
        return orZero(column, Boolean.class, false);
    }

    @Override
    public byte getByte(int column) throws SQLException {
        return orZero(column, Byte.class, (byte) 0);
    }

    @Override
    public short getShort(int column) throws SQLException {
        return orZero(column, Short.class, (short) 0);
    }

    @Override
    public float getFloat(int column) throws SQLException {
        return orZero(column, Float.class, 0f);
    }

    @Override
    public @Nullable BigDecimal getBigDecimal(int column) throws SQLException {
        return converted(column, BigDecimal.class);
    }

    @Override
    public @Nullable String getNString(int column) throws SQLException {
        return getString(column);
    }

    @Override
    public byte @Nullable [] getBytes(int column) throws SQLException {
        return converted(column, byte[].class);
    }

    @Override
    public @Nullable InputStream getBinaryStream(int column) throws SQLException {
        byte[] bytes = getBytes(column);
        return bytes == null ? null : new ByteArrayInputStream(bytes);
    }

    @Override
    public @Nullable Reader getCharacterStream(int column) throws SQLException {
        String text = getString(column);
        return text == null ? null : new StringReader(text);
    }

    @Override
    public @Nullable Array getArray(int column) throws SQLException {
        return getObject(column, Array.class);
    }

    @Override
    public @Nullable Date getDate(int column) throws SQLException {
        return converted(column, Date.class);
    }

    @Override
    public @Nullable Time getTime(int column) throws SQLException {
        return converted(column, Time.class);
    }

    @Override
    public @Nullable Timestamp getTimestamp(int column) throws SQLException {
        return converted(column, Timestamp.class);
    }

    @Override
    public @Nullable Date getDate(int column, @Nullable Calendar calendar) throws SQLException {
        Object value = value(column);
        return value == null || calendar == null
                ? getDate(column)
                : new Date(
                        Calendars.instant(reading(value, calendar).toLocalDate().atStartOfDay(), calendar)
                                .toEpochMilli());
    }

    @Override
    public @Nullable Time getTime(int column, @Nullable Calendar calendar) throws SQLException {
        Object value = value(column);
        return value == null || calendar == null
                ? getTime(column)
                : new Time(Calendars.instant(reading(value, calendar).with(LocalDate.EPOCH), calendar)
                        .toEpochMilli());
    }

    @Override
    public @Nullable Timestamp getTimestamp(int column, @Nullable Calendar calendar) throws SQLException {
        Object value = value(column);
        return value == null || calendar == null || value instanceof Instant
                ? getTimestamp(column)
                : Timestamp.from(Calendars.instant(reading(value, calendar), calendar));
    }

    private LocalDateTime reading(Object value, Calendar calendar) throws SQLException {
        return value instanceof Instant instant
                ? Calendars.reading(instant, calendar)
                : conversions.convert(value, LocalDateTime.class);
    }

    @Override
    public ResultSetMetaData getMetaData() throws SQLException {
        requireOpen();
        return Stubs.create(JdbcResultSetMetaData.class, rows.columns());
    }

    @Override
    public @Nullable Statement getStatement() throws SQLException {
        requireOpen();
        return statement;
    }

    @Override
    public int getRow() throws SQLException {
        requireOpen();
        return row < 0 ? 0 : JdbcStatement.saturated(rowsBeforeBatch + row + 1);
    }

    @Override
    public boolean isBeforeFirst() throws SQLException {
        return getRow() == 0 && rowsBeforeBatch == 0 && (batchRows > 0 || nextBatch());
    }

    @Override
    public boolean isFirst() throws SQLException {
        return getRow() == 1;
    }

    @Override
    public boolean isAfterLast() throws SQLException {
        requireOpen();
        return ended && rowsBeforeBatch > 0;
    }

    @Override
    public boolean rowUpdated() {
        return false;
    }

    @Override
    public boolean rowInserted() {
        return false;
    }

    @Override
    public boolean rowDeleted() {
        return false;
    }

    @Override
    public int getType() {
        return TYPE_FORWARD_ONLY;
    }

    @Override
    public int getConcurrency() {
        return CONCUR_READ_ONLY;
    }

    @Override
    public int getHoldability() {
        return HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public int getFetchDirection() {
        return FETCH_FORWARD;
    }

    @Override
    public void setFetchDirection(int direction) throws SQLException {
        if (direction != FETCH_FORWARD) {
            throw SqlExceptions.forwardOnly();
        }
    }

    @Override
    public int getFetchSize() throws SQLException {
        return fetchSize == 0 && statement != null ? statement.getFetchSize() : fetchSize;
    }

    @Override
    public void setFetchSize(int hint) throws SQLException {
        SqlExceptions.notNegative(hint);
        fetchSize = hint;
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
    public boolean isClosed() {
        return closed;
    }

    @Override
    public void close() {
        if (!closed) {
            discard();
            if (statement != null) {
                statement.completed();
            }
        }
    }

    /// Closes on the statement's behalf.
    final void discard() {
        closed = true;
        rows.close();
    }
}
