package dev.ingot.runtime.function.logic;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.Binding;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.ScalarFunction.Trait;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import java.util.List;

/// Functions whose job is to fail.
@SuppressWarnings("DoNotCallSuggester") // Generated code calls them in order to fail.
public final class Failing {
    private static final SqlState RAISED = new SqlState("P0001");

    private Failing() {}

    @SqlFunction(
            value = "raise_error(STRING?) -> VOID",
            traits = {Trait.CAN_FAIL, Trait.RETURNS_NULL},
            doc = "Fails with a message.")
    public static int raise(boolean isNull, long message, int length) {
        throw new QueryException(RAISED, isNull ? "null" : Utf8.decode(message, length));
    }

    /// What `elt` gives for an index that has no value.
    public static ScalarFunction bindMissingChoice(DataType type, int choices) {
        return new Binding("elt", List.of(Primitive.INT), type).canFail().to(Failing.class, "missingChoice", choices);
    }

    public static long missingChoice(FunctionContext context, int index, int choices) {
        throw new QueryException(
                SqlState.OUT_OF_RANGE, "elt has values from 1 to " + choices + ", and none for " + index);
    }
}
