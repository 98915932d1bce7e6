package dev.ingot;

import dev.ingot.engine.RecordMapper;
import dev.ingot.planner.tree.Lists;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// One row of a result, as standard Java objects. It stays valid after the result has moved on or closed.
///
/// @param values as [QueryResult#value] gives them
public record ResultRow(List<ResultColumn> columns, List<@Nullable Object> values) {
    /// The value of a column, counted from 0.
    public @Nullable Object get(int column) {
        return values.get(column);
    }

    /// The value of the column with this name. Case and underscores count only if they tell two columns apart.
    public @Nullable Object get(String column) {
        return get(IngotException.guard(() -> RecordMapper.indexOf(column, Lists.map(columns, ResultColumn::name))));
    }

    /// The value of a column, converted as a record's component of this class would be.
    public <T> @Nullable T get(String column, Class<T> type) {
        Object value = get(column);
        @SuppressWarnings("unchecked") // Class.cast would refuse the box of a primitive
        T converted = (T) IngotException.guard(() -> Optional.ofNullable(RecordMapper.convert(column, value, type)))
                .orElse(null);
        return converted;
    }

    @Override
    public String toString() {
        return values.toString();
    }
}
