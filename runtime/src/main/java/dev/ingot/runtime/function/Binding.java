package dev.ingot.runtime.function;

import dev.ingot.runtime.function.ScalarFunction.Argument;
import dev.ingot.runtime.function.ScalarFunction.Trait;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Builds a [ScalarFunction] around a method whose parameters are, in order: the [FunctionContext] if it needs one, the
/// operands in their carriers, the mark of any that are stacked, and the bound constants. An operand carried as an
/// `int` may be taken as a `long`.
public final class Binding {
    private static final ClassValue<Map<String, Method>> METHODS = new ClassValue<>() {
        @Override
        protected Map<String, Method> computeValue(Class<?> owner) {
            Map<String, Method> methods = new HashMap<>();
            for (Method method : owner.getMethods()) {
                methods.put(method.getName(), method);
            }
            return methods;
        }
    };

    private final String name;
    private final List<DataType> operandTypes;
    private final DataType resultType;
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
    private final Set<Integer> nullable = new HashSet<>();
    private int[] passed;
    private Argument.@Nullable Stacked stacked;
    private boolean wideOperands;
    private boolean wideResult;

    public Binding(String name, List<DataType> operandTypes, DataType resultType) {
        this.name = name;
        this.operandTypes = List.copyOf(operandTypes);
        this.resultType = resultType;
        passed = new int[operandTypes.size()];
        Arrays.setAll(passed, index -> index);
    }

    /// How the names of methods end that differ only in the carrier of a type: `Int`, `Long`, `Double` and so on.
    public static String suffix(DataType type) {
        String carrier = type.carrier().name();
        return carrier.charAt(0) + carrier.substring(1).toLowerCase(Locale.ROOT);
    }

    public Binding with(Trait... more) {
        Collections.addAll(traits, more);
        return this;
    }

    public Binding canFail() {
        return with(Trait.CAN_FAIL);
    }

    public Binding canFailIf(boolean possible) {
        return possible ? canFail() : this;
    }

    /// The method takes only these operands, in this order.
    public Binding passing(int... indexes) {
        passed = indexes.clone();
        return this;
    }

    /// The method finds these operands on the stack, as [Argument.Stacked] says. Leave them out of [#passing].
    public Binding stacking(int from, int to) {
        stacked = new Argument.Stacked(from, to);
        IntStream.range(from, to).forEach(nullable::add);
        return this;
    }

    /// The method is called even when these operands are NULL. Each that it takes follows a `boolean` that tells.
    public Binding seeingNull(int... indexes) {
        Arrays.stream(indexes).forEach(nullable::add);
        return this;
    }

    /// The method takes every decimal as 128 bits, whatever its precision.
    public Binding wideOperands() {
        wideOperands = true;
        return this;
    }

    /// The method returns its decimal as 128 bits, whatever its precision.
    public Binding wideResult() {
        wideResult = true;
        return this;
    }

    /// Binds the one public method of `owner` that has the name.
    public ScalarFunction to(Class<?> owner, String method, Object... constants) {
        return to(method(owner, method), constants);
    }

    static Method method(Class<?> owner, String name) {
        return Objects.requireNonNull(METHODS.get(owner).get(name), name);
    }

    ScalarFunction to(Method method, Object... constants) {
        Class<?>[] parameters = method.getParameterTypes();
        List<Argument> arguments = new ArrayList<>();
        int position = 0;
        if (parameters.length > 0 && parameters[0] == FunctionContext.class) {
            arguments.add(new Argument.Context());
            position++;
        }
        for (int index : passed) {
            if (nullable.contains(index)) {
                arguments.add(new Argument.NullFlag(index));
                position++;
            }
            Carrier carrier = carrier(operandTypes.get(index), parameters[position]);
            arguments.add(new Argument.Operand(index, carrier));
            position += carrier == Carrier.WIDE || carrier == Carrier.BYTES ? 2 : 1;
        }
        if (stacked != null) {
            arguments.add(stacked);
            position++;
        }
        for (Object constant : constants) {
            arguments.add(new Argument.Constant(constant));
        }
        if (position + constants.length != parameters.length) {
            throw new IllegalStateException(method + " does not take " + arguments);
        }
        Carrier resultCarrier = wideResult ? Carrier.WIDE : resultType.carrier();
        return new ScalarFunction(
                name,
                operandTypes,
                resultType,
                method,
                List.copyOf(arguments),
                resultCarrier,
                Set.copyOf(traits),
                Set.copyOf(nullable));
    }

    private Carrier carrier(DataType type, Class<?> parameter) {
        if (wideOperands && type instanceof DecimalType) {
            return Carrier.WIDE;
        }
        return type.carrier() == Carrier.INT && parameter == long.class ? Carrier.LONG : type.carrier();
    }
}
