package dev.ingot.runtime.function;

import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import org.jspecify.annotations.Nullable;

/// Values as the Java objects in which Spark holds them, for the functions that show those: a date is its number of
/// days, and a timestamp its microseconds.
public final class HeldValues {
    private HeldValues() {}

    /// Takes the topmost part off the stack.
    ///
    /// @throws QueryException for a type whose object Spark prints by its address or layout
    public static @Nullable Object pop(NestedWriter values, DataType type) {
        boolean isNull = values.isNull(values.height() - 1);
        long second = values.second(values.height() - 1);
        long first = values.pop();
        if (isNull) {
            return null;
        }
        return switch (type) {
            case DecimalType decimal -> Int128.toBigDecimal(first, second, decimal.scale());
            case Primitive.BOOLEAN -> first != 0;
            case Primitive.TINYINT -> (byte) first;
            case Primitive.SMALLINT -> (short) first;
            case Primitive.FLOAT -> Float.intBitsToFloat((int) first);
            case Primitive.DOUBLE -> Double.longBitsToDouble(first);
            case Primitive.STRING -> Utf8.decode(first, (int) second);
            default ->
                switch (type.carrier()) {
                    case INT -> (Object) (int) first;
                    case LONG -> (Object) first;
                    default ->
                        throw QueryException.unsupported(
                                "printing a value of type " + type.sql() + " without a cast to STRING");
                };
        };
    }
}
