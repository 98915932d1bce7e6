package dev.ingot.jdbc;

import dev.ingot.ResultColumn;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An array's elements, on the heap, so it outlasts its result.
public abstract class JdbcArray extends JdbcObject implements Array {
    private final String elementType;
    private final List<@Nullable Object> elements;

    JdbcArray(String elementType, List<@Nullable Object> elements) {
        this.elementType = elementType;
        this.elements = elements;
    }

    static Array of(String elementType, List<@Nullable Object> elements) {
        return Stubs.create(JdbcArray.class, elementType, elements);
    }

    @Override
    public String getBaseTypeName() {
        return elementType;
    }

    @Override
    public int getBaseType() {
        return JdbcType.of(elementType).code();
    }

    @Override
    public Object getArray() throws SQLException {
        return getArray(1, elements.size());
    }

    /// An array of the elements' own class, such as `Integer[]`, unless `createArrayOf` was given others.
    @Override
    public Object getArray(long first, int count) throws SQLException {
        List<@Nullable Object> slice = slice(first, count);
        Class<?> type = JdbcType.of(elementType).javaClass();
        return slice.stream().allMatch(element -> element == null || type.isInstance(element))
                ? slice.toArray((Object[]) java.lang.reflect.Array.newInstance(type, 0))
                : slice.toArray();
    }

    @Override
    public ResultSet getResultSet() throws SQLException {
        return getResultSet(1, elements.size());
    }

    @Override
    public ResultSet getResultSet(long first, int count) throws SQLException {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        slice(first, count).forEach(element -> rows.add(Arrays.asList((int) first + rows.size(), element)));
        return ListedRows.resultSet(
                List.of(new ResultColumn("INDEX", "INT"), new ResultColumn("VALUE", elementType)), rows);
    }

    private List<@Nullable Object> slice(long first, int count) throws SQLException {
        if (first < 1 || first - 1 > elements.size() || count < 0) {
            throw SqlExceptions.invalidArgument(
                    "an array of " + elements.size() + " has no " + count + " elements from " + first);
        }
        return elements.subList((int) first - 1, (int) Math.min(first - 1 + count, elements.size()));
    }

    @Override
    public void free() {}

    @Override
    public String toString() {
        return elements.toString();
    }
}
