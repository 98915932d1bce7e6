package dev.ingot.runtime.function.cast;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.function.Casts;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/// Casts a part of a nested value, by calling the method that casts a column of its type. All threads share it.
final class PartCast {
    private static final MethodType ON_WORDS =
            MethodType.methodType(long.class, FunctionContext.class, long.class, long.class);

    /// Null if the words stay as they are.
    private final @Nullable MethodHandle method;
    private final Carrier resultCarrier;
    private final boolean returnsNull;
    private final boolean forgives;
    private final boolean canFail;

    /// @param orNull whether a part that has no counterpart becomes NULL
    PartCast(DataType from, DataType to, ZoneId zone, boolean orNull) {
        ScalarFunction cast = orNull ? Casts.bindTry(from, to, zone) : Casts.bind(from, to, zone);
        method = from.equals(to) || from == Primitive.VOID ? null : onWords(cast);
        resultCarrier = cast.resultCarrier();
        returnsNull = cast.has(ScalarFunction.Trait.RETURNS_NULL);
        forgives = cast.has(ScalarFunction.Trait.NULL_ON_ERROR);
        canFail = method != null && cast.has(ScalarFunction.Trait.CAN_FAIL);
    }

    boolean canFail() {
        return canFail;
    }

    /// Replaces the topmost part.
    void apply(FunctionContext context) {
        NestedWriter writer = context.nested();
        int part = writer.height() - 1;
        if (method == null || writer.isNull(part)) {
            return;
        }
        try {
            long first = (long) method.invokeExact(context, writer.first(part), writer.second(part));
            long second = resultCarrier == Carrier.WIDE
                    ? context.high
                    : resultCarrier == Carrier.BYTES ? context.length : first >> 63;
            writer.truncate(part);
            writer.pushWords(first, second, returnsNull && context.isNull);
        } catch (QueryException failure) {
            if (!forgives || failure.state().endsTheQuery()) {
                throw failure;
            }
            writer.truncate(part);
            writer.pushNull();
        } catch (RuntimeException | Error failure) {
            throw failure;
        } catch (Throwable checked) {
            throw new IllegalStateException(checked);
        }
    }

    private static MethodHandle onWords(ScalarFunction cast) {
        try {
            MethodHandle handle = MethodHandles.publicLookup().unreflect(cast.method());
            for (ScalarFunction.Argument argument : cast.arguments().reversed()) {
                if (argument instanceof ScalarFunction.Argument.Constant(Object value)) {
                    handle = MethodHandles.insertArguments(handle, handle.type().parameterCount() - 1, value);
                }
            }
            if (!(cast.arguments().getFirst() instanceof ScalarFunction.Argument.Context)) {
                handle = MethodHandles.dropArguments(handle, 0, FunctionContext.class);
            }
            if (handle.type().parameterCount() < ON_WORDS.parameterCount()) {
                handle = MethodHandles.dropArguments(handle, 2, long.class);
            }
            return MethodHandles.explicitCastArguments(withBits(handle), ON_WORDS);
        } catch (ReflectiveOperationException refused) {
            throw new IllegalStateException(cast.method() + " must be public", refused);
        }
    }

    /// Makes a method take and return the bits of floating-point numbers.
    private static MethodHandle withBits(MethodHandle method) throws ReflectiveOperationException {
        Class<?> operand = method.type().parameterType(1);
        Class<?> result = method.type().returnType();
        MethodHandle handle = method;
        if (operand == float.class) {
            handle = MethodHandles.filterArguments(handle, 1, find(Float.class, "intBitsToFloat", int.class));
        } else if (operand == double.class) {
            handle = MethodHandles.filterArguments(handle, 1, find(Double.class, "longBitsToDouble", long.class));
        }
        if (result == float.class) {
            return MethodHandles.filterReturnValue(handle, find(Float.class, "floatToIntBits", result));
        }
        return result == double.class
                ? MethodHandles.filterReturnValue(handle, find(Double.class, "doubleToLongBits", result))
                : handle;
    }

    private static MethodHandle find(Class<?> owner, String name, Class<?> parameter)
            throws ReflectiveOperationException {
        return MethodHandles.publicLookup().unreflect(owner.getMethod(name, parameter));
    }
}
