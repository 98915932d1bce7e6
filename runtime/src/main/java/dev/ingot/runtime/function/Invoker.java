package dev.ingot.runtime.function;

import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.function.ScalarFunction.Argument;
import dev.ingot.runtime.function.ScalarFunction.Trait;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.memory.MemoryBudget;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.table.Cells;
import dev.ingot.runtime.table.NestedCells;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.vector.Strings;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Calls a function's method on constants, under the convention that generated code follows.
final class Invoker {
    /// A larger result is better computed by the query, under its own budget.
    private static final long MEMORY_LIMIT = 64 << 20;
    /// A result of no more bytes takes about what its call did, and is not counted.
    private static final int SHORT_RESULT = 128;

    private Invoker() {}

    static @Nullable Object invoke(
            ScalarFunction function, List<? extends @Nullable Object> operands, MemoryBudget heap) {
        try (Allocator allocator = new Allocator(new LimitedBudget(MEMORY_LIMIT))) {
            FunctionContext context = new FunctionContext(new Arena(allocator));
            List<Object> parameters = new ArrayList<>();
            for (Argument argument : function.arguments()) {
                switch (argument) {
                    case Argument.Stacked(int from, int to) -> {
                        parameters.add(context.nested().height());
                        for (int index = from; index < to; index++) {
                            NestedCells.push(
                                    context.nested(), function.operandTypes().get(index), operands.get(index));
                        }
                    }
                    case Argument.Context _ -> parameters.add(context);
                    case Argument.NullFlag(int index) -> parameters.add(operands.get(index) == null);
                    case Argument.Constant(Object value) -> parameters.add(value);
                    case Argument.Operand(int index, Carrier carrier) ->
                        parameters.addAll(carry(
                                operands.get(index), function.operandTypes().get(index), carrier, context.nested()));
                }
            }
            Object returned;
            try {
                returned = call(function.method(), parameters.toArray());
            } catch (QueryException failure) {
                if (function.has(Trait.NULL_ON_ERROR) && !failure.state().endsTheQuery()) {
                    return null;
                }
                throw failure;
            }
            if (function.has(Trait.RETURNS_NULL) && context.isNull) {
                return null;
            }
            if (function.resultCarrier() == Carrier.BYTES && context.length > SHORT_RESULT) {
                heap.reserve(context.length);
            }
            return constant(returned, function, context);
        }
    }

    static Object call(Method method, Object... parameters) {
        try {
            return method.invoke(null, parameters);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(thrown);
        } catch (IllegalAccessException refused) {
            throw new IllegalStateException(method + " must be public", refused);
        }
    }

    private static List<Object> carry(@Nullable Object value, DataType type, Carrier carrier, NestedWriter writer) {
        // Reflection widens the zeros that stand for a NULL.
        if (value == null) {
            return carrier == Carrier.BOOLEAN
                    ? List.of(false)
                    : carrier == Carrier.WIDE || carrier == Carrier.BYTES ? List.of(0, 0) : List.of(0);
        }
        if (value instanceof BigDecimal decimal) {
            return carrier == Carrier.WIDE
                    ? List.of(Int128.low(decimal), Int128.high(decimal))
                    : List.of(Int128.low(decimal));
        }
        if (carrier == Carrier.BYTES) {
            NestedCells.push(writer, type, value);
            int length = writer.length();
            return List.of(writer.pop(), length);
        }
        return List.of(value);
    }

    private static Object constant(Object returned, ScalarFunction function, FunctionContext context) {
        if (function.resultType() instanceof DecimalType type) {
            long low = (Long) returned;
            return Int128.toBigDecimal(
                    low, function.resultCarrier() == Carrier.WIDE ? context.high : low >> 63, type.scale());
        }
        if (function.resultCarrier() != Carrier.BYTES) {
            return function.has(Trait.RETURNS_WORDS) ? fromWord((Long) returned, function.resultCarrier()) : returned;
        }
        long address = (Long) returned;
        DataType type = function.resultType();
        Object constant = Cells.ofBytes(type, address, context.length);
        NestedWriter writer = context.nested();
        NestedCells.push(writer, type, constant);
        int length = writer.length();
        if (!Strings.equal(writer.pop(), length, address, context.length)) {
            throw QueryException.unsupported("a string constant that is not valid UTF-8");
        }
        return constant;
    }

    private static Object fromWord(long word, Carrier carrier) {
        return switch (carrier) {
            case BOOLEAN -> Boolean.valueOf(word != 0);
            case INT -> Integer.valueOf((int) word);
            case FLOAT -> Float.valueOf(Float.intBitsToFloat((int) word));
            case DOUBLE -> Double.valueOf(Double.longBitsToDouble(word));
            case LONG, WIDE, BYTES -> Long.valueOf(word);
        };
    }
}
