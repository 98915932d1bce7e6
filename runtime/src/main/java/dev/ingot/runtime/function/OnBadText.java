package dev.ingot.runtime.function;

/// What a function does with text that it cannot read. Bind it with [#FAIL], which [ScalarFunction#orNull] turns into
/// [#GIVE_NULL]. A column may be full of such text, and an exception for each row would cost a hundred times the
/// reading.
public enum OnBadText {
    FAIL,
    GIVE_NULL;

    /// Notes whether the text was bad, and says whether the function must throw.
    public boolean fails(FunctionContext context, boolean bad) {
        context.isNull = bad;
        return bad && this == FAIL;
    }
}
