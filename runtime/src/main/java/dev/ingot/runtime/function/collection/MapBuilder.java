package dev.ingot.runtime.function.collection;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.Constants;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.nested.PartSet;
import dev.ingot.runtime.nested.ValueOrder;
import dev.ingot.runtime.table.Cells;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.vector.Encoding;
import java.time.ZoneOffset;
import java.util.Objects;

/// Ends maps of one type, after checking their keys. All threads share it.
public final class MapBuilder {
    private static final SqlState NULL_KEY = new SqlState("2200E");
    private static final SqlState DUPLICATE_KEY = new SqlState("23505");

    private final DataType keyType;
    private final ValueOrder keys;
    private final Encoding values;

    /// @throws QueryException if the key type cannot be one
    public MapBuilder(NestedType.MapType type) {
        if (NestedType.holdsMap(type.key())) {
            throw new QueryException(
                    SqlState.TYPE_MISMATCH,
                    "a map's keys cannot be of type " + type.key().sql());
        }
        keyType = type.key();
        keys = new ValueOrder(keyType);
        values = PackedArray.encoding(type.value());
    }

    void pushEntries(NestedWriter writer, long keyArray, long valueArray) {
        for (int index = 0; index < PackedArray.count(keyArray); index++) {
            writer.pushElement(keyArray, keys.encoding(), index);
            writer.pushElement(valueArray, values, index);
        }
    }

    /// The map of the parts above `mark`, a key and its value by turns, as a function's result.
    ///
    /// @throws QueryException if a key is NULL or repeated
    public long finish(FunctionContext context, int mark) {
        checkKeys(context, mark, 2);
        if (keyType.isFloating()) {
            normalizeZeroKey(context.nested(), mark);
        }
        return Results.entries(context, mark, keys.encoding(), values);
    }

    /// Spark turns the key -0.0 into 0.0 where it builds a map by entries, but not where it takes an array of keys
    /// whole.
    private void normalizeZeroKey(NestedWriter writer, int mark) {
        for (int key = mark; key < writer.height(); key += 2) {
            if (keys.equal(writer.first(key), 0, 0, 0)) {
                writer.pushLong(0);
                writer.popInto(key);
            }
        }
    }

    /// @throws QueryException if an element of the array is NULL or repeated
    void checkKeys(FunctionContext context, long keyArray) {
        int mark = context.nested().height();
        context.nested().pushElements(keyArray, keys.encoding());
        checkKeys(context, mark, 1);
        context.nested().truncate(mark);
    }

    private void checkKeys(FunctionContext context, int mark, int stride) {
        NestedWriter writer = context.nested();
        PartSet seen = writer.emptySet((writer.height() - mark) / stride);
        for (int key = mark; key < writer.height(); key += stride) {
            if (writer.isNull(key)) {
                throw new QueryException(NULL_KEY, "a map's key cannot be NULL");
            }
            if (!seen.add(key, keys)) {
                throw repeated(context, key);
            }
        }
    }

    private QueryException repeated(FunctionContext context, int key) {
        int mark = context.nested().height();
        context.nested().pushCopy(key);
        long alone = Results.array(context, mark, keys.encoding());
        Object value = Objects.requireNonNull(Cells.get(keyType, PackedArray.vector(alone, keys.encoding()), 0));
        return new QueryException(
                DUPLICATE_KEY,
                "a map cannot have the key " + Errors.quote(Constants.text(keyType, value, ZoneOffset.UTC)) + " twice");
    }
}
