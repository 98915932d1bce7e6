package dev.ingot.runtime.function;

import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.DataType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// A SQL function, operator or cast, bound to its operand types: the one static method that constant folding invokes
/// and generated code calls. A NULL operand gives NULL without a call, unless the function [#takesNull] there.
///
/// Two are equal when name, types and method are. Bound constants are left out, since they derive from the operands.
///
/// @param arguments what is passed for each of the method's parameters, in order
/// @param resultCarrier how the method returns its result, which may be wider than the result type needs
public record ScalarFunction(
        String name,
        List<DataType> operandTypes,
        DataType resultType,
        Method method,
        List<Argument> arguments,
        Carrier resultCarrier,
        Set<Trait> traits,
        Set<Integer> nullableOperands) {

    public sealed interface Argument {
        /// The thread's [FunctionContext].
        record Context() implements Argument {}

        /// An operand's value, as the one or two parameters of `carrier`, which may be wider than its type needs.
        record Operand(int index, Carrier carrier) implements Argument {}

        /// The operands from `from` up to `to`, of any types and NULL or not, pushed on [FunctionContext#nested]. The
        /// `int` parameter is the height below them, and the method takes them off.
        record Stacked(int from, int to) implements Argument {}
        /// Whether one of the nullable operands is NULL. If so, its value is arbitrary.
        record NullFlag(int index) implements Argument {}

        /// What the bind step worked out, such as a scale or a compiled pattern. All threads share it.
        record Constant(Object value) implements Argument {}
    }

    public enum Trait {
        /// Some operands make it throw a [QueryException].
        CAN_FAIL,
        /// It sets [FunctionContext#isNull].
        RETURNS_NULL,
        /// A [QueryException] that it throws means NULL, as for the `try_` functions. It then does not count as
        /// failing.
        NULL_ON_ERROR,
        NONDETERMINISTIC,
        /// If its first operand is ASCII, that is the result. Generated code that knows so makes no call.
        KEEPS_ASCII,
        /// Whatever its type, the result is a `long`: the first of its [dev.ingot.runtime.nested.Words].
        RETURNS_WORDS,
        /// The string that it returns is a part of its first operand, and lives as long.
        RETURNS_SLICE
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    /// Whether the method is called even if this operand is NULL.
    public boolean takesNull(int operand) {
        return nullableOperands.contains(operand);
    }

    public ScalarFunction named(String newName) {
        return new ScalarFunction(
                newName, operandTypes, resultType, method, arguments, resultCarrier, traits, nullableOperands);
    }

    /// This function under the name of a call. If that starts with `try_`, it gives NULL where it would fail.
    public ScalarFunction namedAfter(CallSite call) {
        return call.name().startsWith("try_") ? orNull(call.name()) : named(call.name());
    }

    /// This function under another name, giving NULL where it would fail.
    public ScalarFunction orNull(String newName) {
        Set<Trait> changed = new HashSet<>(traits);
        if (changed.remove(Trait.CAN_FAIL)) {
            changed.add(Trait.NULL_ON_ERROR);
        }
        List<Argument> forgiving = new ArrayList<>(arguments);
        if (Collections.replaceAll(
                forgiving, new Argument.Constant(OnBadText.FAIL), new Argument.Constant(OnBadText.GIVE_NULL))) {
            changed.add(Trait.RETURNS_NULL);
        }
        return new ScalarFunction(
                newName,
                operandTypes,
                resultType,
                method,
                List.copyOf(forgiving),
                resultCarrier,
                Set.copyOf(changed),
                nullableOperands);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ScalarFunction that
                && name.equals(that.name)
                && resultType.equals(that.resultType)
                && operandTypes.equals(that.operandTypes)
                && method.equals(that.method)
                && traits.equals(that.traits);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }
}
