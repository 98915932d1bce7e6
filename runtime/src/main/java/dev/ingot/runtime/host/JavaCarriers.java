package dev.ingot.runtime.host;

import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.cast.FromText;
import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Method handles between the primitives that carry a SQL value and the Java class that a host's function has for it.
/// None boxes a value that the function takes or gives as a primitive.
public final class JavaCarriers {
    private JavaCarriers() {}

    /// From the one or two carriers of `type` to `target`. Any decimal is carried in 128 bits.
    public static MethodHandle reader(DataType type, Class<?> target) {
        if (type instanceof DecimalType decimal) {
            return MethodHandles.insertArguments(
                    handle(Int128.class, "toBigDecimal", BigDecimal.class), 2, decimal.scale());
        }
        Class<?> primitive = MethodType.methodType(target).unwrap().returnType();
        if (!primitive.isPrimitive()) {
            return handle(JavaCarriers.class, "read", target);
        }
        MethodHandle narrow = MethodHandles.explicitCastArguments(
                MethodHandles.identity(primitive), MethodType.methodType(primitive, carrier(type)));
        return narrow.asType(narrow.type().changeReturnType(target));
    }

    /// From a [FunctionContext] and a `source` to the carrier of its type. An object's handle reports NULL there.
    public static MethodHandle writer(Class<?> source) {
        DataType type = JavaTypes.ofFlat(source);
        MethodType signature = MethodType.methodType(carrier(type), FunctionContext.class, source);
        MethodHandle present;
        if (type instanceof DecimalType) {
            present = handle(JavaCarriers.class, "writeDecimal", long.class);
        } else if (type.carrier() == Carrier.BYTES) {
            present = handle(JavaCarriers.class, type == Primitive.STRING ? "writeString" : "writeBytes", long.class);
        } else if (type.isNumeric() || type == Primitive.BOOLEAN) {
            present = MethodHandles.dropArguments(MethodHandles.identity(source), 0, FunctionContext.class);
        } else {
            MethodHandle count =
                    MethodHandles.insertArguments(handle(JavaValues.class, "count", Number.class), 1, type);
            present = MethodHandles.dropArguments(count, 0, FunctionContext.class);
        }
        return source.isPrimitive()
                ? present.asType(signature)
                : MethodHandles.guardWithTest(
                        handle(JavaCarriers.class, "noteNull", boolean.class)
                                .asType(signature.changeReturnType(boolean.class)),
                        MethodHandles.empty(signature),
                        present.asType(signature));
    }

    /// `code`, with whatever it throws turned into the error that [HostErrors#failed] makes.
    public static MethodHandle guarded(String what, MethodHandle code) {
        MethodHandle rethrow = MethodHandles.filterReturnValue(
                handle(HostErrors.class, "failed", QueryException.class).bindTo(what),
                MethodHandles.throwException(code.type().returnType(), QueryException.class));
        return MethodHandles.catchException(code, Throwable.class, rethrow);
    }

    private static Class<?> carrier(DataType type) {
        return switch (type.carrier()) {
            case BOOLEAN -> boolean.class;
            case INT -> int.class;
            case FLOAT -> float.class;
            case DOUBLE -> double.class;
            default -> long.class;
        };
    }

    /// The static method whose name starts with `prefix` and that returns `result`.
    private static MethodHandle handle(Class<?> owner, String prefix, Class<?> result) {
        Method method = Arrays.stream(owner.getDeclaredMethods())
                .filter(each -> each.getName().startsWith(prefix) && each.getReturnType() == result)
                .findFirst()
                .orElseThrow();
        try {
            return MethodHandles.lookup().unreflect(method);
        } catch (IllegalAccessException refused) {
            throw new IllegalStateException(refused);
        }
    }

    static String readString(long address, int length) {
        return Utf8.decode(address, length);
    }

    static byte[] readBytes(long address, int length) {
        return Memory.getBytes(address, length);
    }

    static LocalDate readDate(int days) {
        return LocalDate.ofEpochDay(days);
    }

    static Instant readInstant(long micros) {
        return JavaValues.instant(micros);
    }

    static LocalDateTime readDateTime(long micros) {
        return JavaValues.dateTime(micros);
    }

    static Period readPeriod(int months) {
        return JavaValues.period(months);
    }

    static Duration readDuration(long micros) {
        return JavaValues.duration(micros);
    }

    static boolean noteNull(FunctionContext context, @Nullable Object value) {
        context.isNull = value == null;
        return value == null;
    }

    static long writeString(FunctionContext context, String value) {
        return Utf8.result(context, value);
    }

    static long writeBytes(FunctionContext context, byte[] value) {
        return Utf8.result(context, value);
    }

    static long writeDecimal(FunctionContext context, BigDecimal value) {
        return FromText.fit(context, value, JavaTypes.ANY_DECIMAL);
    }
}
