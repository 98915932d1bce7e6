package dev.ingot.jdbc;

import dev.ingot.QueryResult;
import dev.ingot.ResultColumn;
import dev.ingot.runtime.arrow.ArrowBatches;
import dev.ingot.runtime.type.DataType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// The batches of a [QueryResult]. Reading its vectors and freeing them take the same lock.
final class QueryRows implements Rows {
    private final QueryResult result;
    private final List<ResultColumn> columns;
    private final Execution execution;
    private final @Nullable DataType[] types;
    private final @Nullable CopiedColumn[] copies;
    private boolean closed;

    QueryRows(QueryResult result, List<ResultColumn> columns, Execution execution) {
        this.result = result;
        this.columns = columns;
        this.execution = execution;
        types = new DataType[columns.size()];
        copies = new CopiedColumn[columns.size()];
    }

    @Override
    public List<ResultColumn> columns() {
        return columns;
    }

    @Override
    public int nextBatch() throws SQLException {
        return execution.await(result::loadNextBatch) ? rowCount() : 0;
    }

    private synchronized int rowCount() throws SQLException {
        return open().rowCount();
    }

    @Override
    public synchronized @Nullable Object value(int column, int row) throws SQLException {
        return open().value(column, row);
    }

    @Override
    public synchronized String text(int column, int row) throws SQLException {
        return Objects.requireNonNull(open().text(column, row));
    }

    @Override
    public Object toJdbc(int column, Object value) throws SQLException {
        return Objects.requireNonNull(JdbcValues.of(value, type(column)));
    }

    @Override
    public @Nullable CopiedColumn copy(int column) throws SQLException {
        CopiedColumn copy = copies[column];
        if (copy == null) {
            copy = CopiedColumn.of(type(column));
            if (copy == null) {
                return null;
            }
            copies[column] = copy;
        }
        synchronized (this) {
            copy.load(open().vector(column));
        }
        return copy;
    }

    private DataType type(int column) {
        DataType type = types[column];
        if (type == null) {
            type = ArrowBatches.typeOf(result.vector(column).getField());
            types[column] = type;
        }
        return type;
    }

    private QueryResult open() throws SQLException {
        if (closed) {
            throw SqlExceptions.closed(ResultSet.class);
        }
        return result;
    }

    @Override
    public List<Object> wrapped() {
        return List.of(result);
    }

    @Override
    public synchronized void close() {
        closed = true;
        result.close();
    }
}
