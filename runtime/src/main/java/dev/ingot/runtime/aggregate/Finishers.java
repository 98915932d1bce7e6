package dev.ingot.runtime.aggregate;

import dev.ingot.runtime.function.Binding;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import java.util.Arrays;
import java.util.List;

/// Binds the functions that turn a state into a result. They take the state's bytes as their one operand.
final class Finishers {
    private Finishers() {}

    /// Functions are told apart by name and not by their constants, so the name shows those that `method` is given.
    static ScalarFunction bind(DataType result, Class<?> owner, String method, Object... constants) {
        String name = method + (constants.length == 0 ? "" : Arrays.deepToString(constants));
        Binding binding = new Binding(name, List.of(Primitive.BINARY), result).with(ScalarFunction.Trait.RETURNS_NULL);
        return (result instanceof DecimalType ? binding.wideResult() : binding).to(owner, method, constants);
    }
}
