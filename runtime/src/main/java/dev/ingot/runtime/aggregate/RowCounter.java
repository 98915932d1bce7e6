package dev.ingot.runtime.aggregate;

import dev.ingot.runtime.function.Binding;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.type.Primitive;
import java.util.List;

/// Numbers the rows that one thread sees, so that the numbers of all threads together follow the order of the input.
public final class RowCounter {
    /// Gives each row a greater number than it gave the rows before. Being nondeterministic, it is never moved, and
    /// no sort below it is dropped.
    public static final ScalarFunction ROW_ORDER = new Binding("row_order", List.of(), Primitive.BIGINT)
            .with(ScalarFunction.Trait.NONDETERMINISTIC)
            .to(RowCounter.class, "next");

    private static final int ROW_BITS = 38;

    private long next;

    public void beginMorsel(int position) {
        next = (long) position << ROW_BITS;
    }

    public static long next(FunctionContext context) {
        return context.rows().next++;
    }
}
