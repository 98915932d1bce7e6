package dev.ingot.runtime.function.cast;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.type.DataType;
import java.time.ZoneId;

/// Chooses the method for a cast that is allowed.
public final class CastBinder {
    private CastBinder() {}

    public static ScalarFunction bind(DataType from, DataType to, ZoneId zone) {
        throw QueryException.unsupported("casting " + from.sql() + " to " + to.sql());
    }
}
