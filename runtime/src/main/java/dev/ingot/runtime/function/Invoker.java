package dev.ingot.runtime.function;

import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.function.ScalarFunction.Argument;
import dev.ingot.runtime.function.ScalarFunction.Trait;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Calls a function's method on constants, under the convention that generated code follows.
final class Invoker {
    /// A larger result is better computed by the query, under its own budget.
    private static final long MEMORY_LIMIT = 64 << 20;

    private Invoker() {}

    static @Nullable Object invoke(ScalarFunction function, List<Object> operands) {
        try (Allocator allocator = new Allocator(new LimitedBudget(MEMORY_LIMIT))) {
            FunctionContext context = new FunctionContext(new Arena(allocator));
            List<Object> parameters = new ArrayList<>();
            for (Argument argument : function.arguments()) {
                switch (argument) {
                    case Argument.Context _ -> parameters.add(context);
                    case Argument.Constant(Object value) -> parameters.add(value);
                    case Argument.Operand(int index, Carrier carrier) ->
                        parameters.addAll(carry(operands.get(index), carrier, context.arena()));
                }
            }
            Object returned;
            try {
                returned = call(function.method(), parameters.toArray());
            } catch (QueryException failure) {
                if (function.has(Trait.NULL_ON_ERROR)) {
                    return null;
                }
                throw failure;
            }
            return function.has(Trait.RETURNS_NULL) && context.isNull ? null : constant(returned, function, context);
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

    private static List<Object> carry(Object value, Carrier carrier, Arena arena) {
        if (value instanceof BigDecimal decimal) {
            return carrier == Carrier.WIDE
                    ? List.of(Int128.low(decimal), Int128.high(decimal))
                    : List.of(Int128.low(decimal));
        }
        if (carrier == Carrier.BYTES) {
            byte[] bytes = Bytes.of(value).toArray();
            return List.of(arena.copyOf(bytes), bytes.length);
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
            return returned;
        }
        byte[] bytes = Memory.getBytes((Long) returned, context.length);
        if (function.resultType() == Primitive.BINARY) {
            return new Bytes(bytes);
        }
        String text = new String(bytes, StandardCharsets.UTF_8);
        if (!Arrays.equals(bytes, text.getBytes(StandardCharsets.UTF_8))) {
            throw QueryException.unsupported("a string constant that is not valid UTF-8");
        }
        return text;
    }
}
