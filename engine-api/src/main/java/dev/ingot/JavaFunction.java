package dev.ingot;

import dev.ingot.runtime.host.JavaScalar;
import dev.ingot.runtime.type.Primitive;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// A scalar function written in Java, for [Session#registerFunction(String, JavaFunction)]. Immutable.
///
/// Generated code calls it directly, from several threads at once, so the JIT can inline it. Its Java signature gives
/// its SQL types: a primitive, or any class that [QueryResult#value] gives for a value that is not nested. Primitives
/// are never boxed. A `BigDecimal` result is a `DECIMAL(38,18)`, and a `null` result is NULL. Whatever it throws fails
/// the query with SQLSTATE 39000, as the cause of the [IngotException].
public final class JavaFunction {
    private final MethodHandle code;
    private final boolean calledOnNull;
    private final boolean deterministic;
    private final Primitive bytes;

    private JavaFunction(MethodHandle code, boolean calledOnNull, boolean deterministic, Primitive bytes) {
        this.code = code;
        this.calledOnNull = calledOnNull;
        this.deterministic = deterministic;
        this.bytes = bytes;
    }

    /// A lambda or other instance of an interface with one abstract method, whose signature is not generic, as in
    /// `of(LongUnaryOperator.class, x -> x + 1)`.
    public static <F> JavaFunction of(Class<F> functionalInterface, F function) {
        Method method = only(
                functionalInterface,
                "abstract method",
                each -> Modifier.isAbstract(each.getModifiers()) && !isOfObject(each));
        return of(handle(method).bindTo(function));
    }

    /// A function from one object to another, as in `of(String.class, String.class, String::strip)`.
    public static <A, R> JavaFunction of(
            Class<A> operand, Class<R> result, Function<A, ? extends @Nullable R> function) {
        return of(Function.class, function).typed(MethodType.methodType(result, operand));
    }

    /// A function from two objects to a third.
    public static <A, B, R> JavaFunction of(
            Class<A> first, Class<B> second, Class<R> result, BiFunction<A, B, ? extends @Nullable R> function) {
        return of(BiFunction.class, function).typed(MethodType.methodType(result, first, second));
    }

    /// The one public static method of this name, as in `ofMethod(Math.class, "cbrt")`.
    public static JavaFunction ofMethod(Class<?> owner, String name) {
        return of(handle(only(
                owner,
                "public static method named " + name,
                each -> Modifier.isStatic(each.getModifiers()) && each.getName().equals(name))));
    }

    /// Any method or combination of methods, with any receiver already bound.
    public static JavaFunction of(MethodHandle code) {
        return new JavaFunction(code.asFixedArity(), false, true, Primitive.BINARY);
    }

    /// This function, getting `null` for NULL in each parameter that is not a primitive. Otherwise a NULL operand gives
    /// NULL without a call.
    public JavaFunction calledOnNull() {
        return new JavaFunction(code, true, deterministic, bytes);
    }

    /// This function, called for each row even where its operands are the same. Otherwise the optimizer may fold, share
    /// and repeat calls.
    public JavaFunction nondeterministic() {
        return new JavaFunction(code, calledOnNull, false, bytes);
    }

    /// This function, with each `byte[]` standing for a STRING in UTF-8 rather than a BINARY, so that nothing is
    /// decoded or encoded. An operand's array is the function's own, to change and to return.
    public JavaFunction overUtf8() {
        return new JavaFunction(code, calledOnNull, deterministic, Primitive.STRING);
    }

    JavaScalar named(String name) {
        return new JavaScalar(name, code, calledOnNull, deterministic, bytes);
    }

    private JavaFunction typed(MethodType signature) {
        return of(code.asType(signature));
    }

    static Method only(Class<?> owner, String kind, Predicate<Method> wanted) {
        List<Method> found = Arrays.stream(owner.getMethods()).filter(wanted).toList();
        if (found.size() != 1) {
            throw new IllegalArgumentException(
                    owner.getName() + " must have one " + kind + ", but has " + found.size());
        }
        return found.getFirst();
    }

    /// An interface may declare `equals` again and still be functional.
    private static boolean isOfObject(Method method) {
        return Arrays.stream(Object.class.getMethods())
                .anyMatch(own -> own.getName().equals(method.getName())
                        && Arrays.equals(own.getParameterTypes(), method.getParameterTypes()));
    }

    static MethodHandle handle(Method method) {
        method.trySetAccessible();
        try {
            return MethodHandles.lookup().unreflect(method);
        } catch (IllegalAccessException refused) {
            throw new IllegalArgumentException(method + " is neither public nor in an open package", refused);
        }
    }
}
