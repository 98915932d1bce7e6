package dev.ingot.jdbc;

import dev.ingot.PreparedQuery;
import dev.ingot.Query;
import dev.ingot.ResultColumn;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Date;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A [PreparedQuery] and the values of its parameters.
public abstract class JdbcPreparedStatement extends JdbcStatement implements PreparedStatement {
    private final PreparedQuery query;
    private final Parameters parameters;
    private List<@Nullable Object[]> rows = new ArrayList<>();

    JdbcPreparedStatement(JdbcConnection connection, PreparedQuery query) {
        super(connection);
        this.query = query;
        parameters = new Parameters(query);
        super.setPoolable(true);
    }

    @Override
    List<Object> wrapped() {
        return List.of(query);
    }

    private Parameters parameters() throws SQLException {
        requireOpen();
        return parameters;
    }

    private Query bind(@Nullable Object[] values) throws SQLException {
        return SqlExceptions.guard(() -> query.bind(values));
    }

    @Override
    public boolean execute() throws SQLException {
        return run(begin(), bind(parameters.snapshot()));
    }

    @Override
    public ResultSet executeQuery() throws SQLException {
        return requireRows(execute());
    }

    @Override
    public long executeLargeUpdate() throws SQLException {
        return requireCount(execute());
    }

    @Override
    public int executeUpdate() throws SQLException {
        return saturated(executeLargeUpdate());
    }

    @Override
    public boolean execute(String sql) throws SQLException {
        throw hasText();
    }

    @Override
    public void addBatch(String sql) throws SQLException {
        throw hasText();
    }

    private static SQLException hasText() {
        return new SQLException("a prepared statement runs only the text that it was prepared with", "HY010");
    }

    @Override
    public void addBatch() throws SQLException {
        rows.add(parameters().snapshot());
    }

    @Override
    public void clearBatch() throws SQLException {
        requireOpen();
        rows = new ArrayList<>();
    }

    @Override
    public long[] executeLargeBatch() throws SQLException {
        List<@Nullable Object[]> batch = rows;
        clearBatch();
        return runBatch((execution, stored) -> {
            if (!batch.isEmpty()
                    && !execution.start(bind(batch.getFirst()), Query::columns).isEmpty()) {
                throw SqlExceptions.givesRows();
            }
            execution.start(query.bindBatch(batch, stored), Query::execute);
        });
    }

    /// The columns with the values that have been set, and stand-ins for the rest; null for a command.
    @Override
    public @Nullable ResultSetMetaData getMetaData() throws SQLException {
        List<ResultColumn> columns = SqlExceptions.guard(bind(parameters().withStandIns())::columns);
        return columns.isEmpty() ? null : Stubs.create(JdbcResultSetMetaData.class, columns);
    }

    @Override
    public ParameterMetaData getParameterMetaData() throws SQLException {
        return Stubs.create(JdbcParameterMetaData.class, parameters().types());
    }

    @Override
    public void clearParameters() throws SQLException {
        parameters().clear();
    }

    @Override
    public void setNull(int parameter, int type) throws SQLException {
        parameters().set(parameter, null);
    }

    @Override
    public void setNull(int parameter, int type, String typeName) throws SQLException {
        setNull(parameter, type);
    }

    @Override
    public void setBoolean(int parameter, boolean value) throws SQLException {
        parameters().set(parameter, value);
    }

    @Override
    public void setByte(int parameter, byte value) throws SQLException {
        parameters().set(parameter, value);
    }

    @Override
    public void setShort(int parameter, short value) throws SQLException {
        parameters().set(parameter, value);
    }

    @Override
    public void setInt(int parameter, int value) throws SQLException {
        parameters().set(parameter, value);
    }

    @Override
    public void setLong(int parameter, long value) throws SQLException {
        parameters().set(parameter, value);
    }

    @Override
    public void setFloat(int parameter, float value) throws SQLException {
        parameters().set(parameter, value);
    }

    @Override
    public void setDouble(int parameter, double value) throws SQLException {
        parameters().set(parameter, value);
    }

    @Override
    public void setBigDecimal(int parameter, @Nullable BigDecimal value) throws SQLException {
        parameters().set(parameter, value);
    }

    @Override
    public void setString(int parameter, @Nullable String value) throws SQLException {
        parameters().set(parameter, value);
    }

    @Override
    public void setNString(int parameter, @Nullable String value) throws SQLException {
        parameters().set(parameter, value);
    }

    @Override
    public void setBytes(int parameter, byte @Nullable [] value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public void setArray(int parameter, @Nullable Array value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public void setDate(int parameter, @Nullable Date value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    @SuppressWarnings("JavaUtilDate") // JDBC's class is one
    public void setDate(int parameter, @Nullable Date value, @Nullable Calendar calendar) throws SQLException {
        setObject(
                parameter,
                value == null || calendar == null
                        ? value
                        : Calendars.reading(Instant.ofEpochMilli(value.getTime()), calendar)
                                .toLocalDate());
    }

    @Override
    public void setTimestamp(int parameter, @Nullable Timestamp value) throws SQLException {
        setObject(parameter, value);
    }

    @Override
    public void setTimestamp(int parameter, @Nullable Timestamp value, @Nullable Calendar calendar)
            throws SQLException {
        if (value == null) {
            setNull(parameter, Types.TIMESTAMP);
        } else {
            parameters().setTimestamp(parameter, value, calendar);
        }
    }

    @Override
    public void setObject(int parameter, @Nullable Object value) throws SQLException {
        parameters().setObject(parameter, value);
    }

    @Override
    public void setObject(int parameter, @Nullable Object value, int type) throws SQLException {
        setObject(
                parameter,
                value == null
                        ? null
                        : Parameters.convert(
                                value, type, new Conversions(session().timeZone())));
    }

    @Override
    public void setObject(int parameter, @Nullable Object value, int type, int scale) throws SQLException {
        if (value != null && (type == Types.DECIMAL || type == Types.NUMERIC)) {
            setObject(parameter, new Conversions(session().timeZone()).decimal(value, scale));
        } else {
            setObject(parameter, value, type);
        }
    }

    @Override
    public void setObject(int parameter, @Nullable Object value, SQLType type) throws SQLException {
        setObject(parameter, value, type.getVendorTypeNumber());
    }

    @Override
    public void setObject(int parameter, @Nullable Object value, SQLType type, int scale) throws SQLException {
        setObject(parameter, value, type.getVendorTypeNumber(), scale);
    }

    @Override
    public void setBinaryStream(int parameter, @Nullable InputStream bytes) throws SQLException {
        setBinaryStream(parameter, bytes, Integer.MAX_VALUE);
    }

    @Override
    public void setBinaryStream(int parameter, @Nullable InputStream bytes, long length) throws SQLException {
        setBinaryStream(parameter, bytes, saturated(length));
    }

    @Override
    public void setBinaryStream(int parameter, @Nullable InputStream bytes, int length) throws SQLException {
        SqlExceptions.notNegative(length);
        try {
            parameters().set(parameter, bytes == null ? null : bytes.readNBytes(length));
        } catch (IOException failure) {
            throw SqlExceptions.unreadable(parameter, failure);
        }
    }

    @Override
    public void setCharacterStream(int parameter, @Nullable Reader text) throws SQLException {
        setCharacterStream(parameter, text, Integer.MAX_VALUE);
    }

    @Override
    public void setCharacterStream(int parameter, @Nullable Reader text, long length) throws SQLException {
        setCharacterStream(parameter, text, saturated(length));
    }

    @Override
    public void setCharacterStream(int parameter, @Nullable Reader text, int length) throws SQLException {
        SqlExceptions.notNegative(length);
        try {
            setString(parameter, text == null ? null : read(text, length));
        } catch (IOException failure) {
            throw SqlExceptions.unreadable(parameter, failure);
        }
    }

    private static String read(Reader reader, int length) throws IOException {
        StringBuilder text = new StringBuilder();
        char[] piece = new char[Math.min(length, 1 << 12)];
        for (int count = 0; count >= 0 && text.length() < length; ) {
            count = reader.read(piece, 0, Math.min(piece.length, length - text.length()));
            text.append(piece, 0, Math.max(count, 0));
        }
        return text.toString();
    }
}
