package dev.ingot.runtime.function.text;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.Binding;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Primitive;
import java.util.List;

/// The check on a value that is stored in a VARCHAR(n) column. SQL cannot call it by name.
public final class Varchar {
    private static final SqlState TOO_LONG = new SqlState("54006");

    private Varchar() {}

    public static ScalarFunction bind(int maxLength) {
        return new Binding("varchar", List.of(Primitive.STRING), Primitive.STRING)
                .with(ScalarFunction.Trait.CAN_FAIL, ScalarFunction.Trait.RETURNS_SLICE)
                .to(Varchar.class, "fit", maxLength);
    }

    /// Spaces past the limit are cut off, and any other character there is an error.
    public static long fit(FunctionContext context, long text, int length, int maxLength) {
        int end = Utf8.skip(text, length, 0, maxLength);
        for (int offset = end; offset < length; offset++) {
            if (Memory.getByte(text + offset) != ' ') {
                throw new QueryException(
                        TOO_LONG,
                        Errors.quote(Utf8.decode(text, length)) + " is too long for VARCHAR(" + maxLength + ")");
            }
        }
        return Utf8.slice(context, text, 0, end);
    }
}
