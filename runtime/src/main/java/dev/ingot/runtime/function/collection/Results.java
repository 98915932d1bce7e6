package dev.ingot.runtime.function.collection;

import dev.ingot.runtime.function.Binding;
import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.nested.PackedMap;
import dev.ingot.runtime.nested.SlotArrays;
import dev.ingot.runtime.nested.Words;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.vector.Encoding;

/// Hands nested values, and their parts, back to the caller of a function.
public final class Results {
    private Results() {}

    /// Pops the topmost part, a string or a nested value, as the result.
    public static long top(FunctionContext context) {
        context.isNull = false;
        context.length = context.nested().length();
        return context.nested().pop();
    }

    /// The array of the parts above `mark`.
    public static long array(FunctionContext context, int mark, Encoding encoding) {
        context.nested().endArray(mark, encoding);
        return top(context);
    }

    /// The array of the parts above `first`, dropping those above `mark` too.
    static long arrayAbove(FunctionContext context, int first, int mark, Encoding encoding) {
        long result = array(context, first, encoding);
        context.nested().truncate(mark);
        return result;
    }

    /// An array that [SlotArrays] wrote.
    static long slots(FunctionContext context, long array, int width) {
        context.isNull = false;
        context.length = SlotArrays.length(PackedArray.count(array), width);
        return array;
    }

    /// The map of the parts above `mark`, a key and its value by turns. The caller has checked the keys.
    public static long entries(FunctionContext context, int mark, Encoding keys, Encoding values) {
        context.nested().endMap(mark, keys, values, PackedMap.LAYOUT);
        return top(context);
    }

    /// The map of two arrays of one length. The caller checks the keys.
    public static long map(FunctionContext context, long keys, int keysLength, long values, int valuesLength) {
        context.nested().pushBytes(keys, keysLength);
        context.nested().pushBytes(values, valuesLength);
        context.nested().endStruct(PackedMap.LAYOUT);
        return top(context);
    }

    /// NULL, dropping the parts above `mark`.
    public static long none(FunctionContext context, int mark) {
        context.nested().truncate(mark);
        context.isNull = true;
        return 0;
    }

    /// An element, or NULL for the index -1, from a function that has [ScalarFunction.Trait#RETURNS_WORDS].
    static long element(FunctionContext context, long array, int index, int width) {
        context.isNull = index < 0 || PackedArray.isNull(array, index);
        return context.isNull
                ? 0
                : words(context, Words.firstOfElement(array, index, width), Words.secondOfElement(array, index, width));
    }

    static long words(FunctionContext context, long first, long second) {
        context.high = second;
        context.length = (int) second;
        return first;
    }

    /// Starts to bind a function that gives a part of its first operand, or NULL.
    static Binding part(CallSite call, DataType type) {
        return call.returning(type)
                .with(
                        ScalarFunction.Trait.RETURNS_WORDS,
                        ScalarFunction.Trait.RETURNS_NULL,
                        ScalarFunction.Trait.RETURNS_SLICE);
    }
}
