package dev.ingot.runtime.host;

import dev.ingot.runtime.function.Binding;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/// A scalar function that the host wrote in Java. Thread-safe.
public final class JavaScalar {
    private final String name;
    private final MethodHandle code;
    private final boolean calledOnNull;
    private final boolean deterministic;
    private final List<DataType> declared;
    private final DataType resultType;
    private final Map<List<DataType>, ScalarFunction> bound = new ConcurrentHashMap<>();

    /// Reads the function's SQL types off its Java signature.
    ///
    /// @param calledOnNull whether a parameter that is an object gets `null` for NULL
    /// @param bytes the type that a `byte[]` stands for: BINARY, or STRING as UTF-8
    public JavaScalar(String name, MethodHandle code, boolean calledOnNull, boolean deterministic, DataType bytes) {
        Function<Class<?>, DataType> typeOf = type -> type == byte[].class ? bytes : JavaTypes.ofFlat(type);
        this.name = name;
        this.code = code;
        this.calledOnNull = calledOnNull;
        this.deterministic = deterministic;
        this.declared = code.type().parameterList().stream().map(typeOf).toList();
        this.resultType = typeOf.apply(code.type().returnType());
    }

    public String name() {
        return name;
    }

    public int arity() {
        return declared.size();
    }

    /// What arguments are cast to. A decimal keeps its own precision and scale.
    public List<DataType> operandTypes(List<DataType> given) {
        return IntStream.range(0, arity())
                .mapToObj(index -> declared.get(index) instanceof DecimalType && given.get(index) instanceof DecimalType
                        ? given.get(index)
                        : declared.get(index))
                .toList();
    }

    /// Whether an argument goes as two operands: whether it is NULL, and then any value of its type if it is.
    public boolean takesNull(int index) {
        return calledOnNull && !code.type().parameterType(index).isPrimitive();
    }

    /// The function for arguments of the types that [#operandTypes] gave.
    public ScalarFunction bind(List<DataType> types) {
        return bound.computeIfAbsent(types, this::adapt);
    }

    private ScalarFunction adapt(List<DataType> types) {
        MethodHandle call = JavaCarriers.guarded("function \"" + name + "\"", code);
        Deque<DataType> operands = new ArrayDeque<>();
        for (int index = arity() - 1; index >= 0; index--) {
            MethodHandle reader =
                    JavaCarriers.reader(types.get(index), code.type().parameterType(index));
            operands.push(types.get(index));
            if (takesNull(index)) {
                operands.push(Primitive.BOOLEAN);
                reader = MethodHandles.dropArguments(reader, 0, boolean.class);
                reader = MethodHandles.guardWithTest(
                        MethodHandles.identity(boolean.class), MethodHandles.empty(reader.type()), reader);
            }
            call = MethodHandles.collectArguments(call, index, reader);
        }
        Class<?> result = code.type().returnType();
        call = MethodHandles.collectArguments(JavaCarriers.writer(result), 1, call);
        Binding binding =
                new Binding(name, List.copyOf(operands), resultType).canFail().wideOperands();
        if (result.isPrimitive()) {
            call = MethodHandles.insertArguments(call, 0, (Object) null);
        } else {
            binding.with(ScalarFunction.Trait.RETURNS_NULL);
        }
        if (!deterministic) {
            binding.with(ScalarFunction.Trait.NONDETERMINISTIC);
        }
        return binding.to(Trampolines.define(call), Trampolines.METHOD);
    }
}
