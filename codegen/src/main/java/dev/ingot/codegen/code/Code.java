package dev.ingot.codegen.code;

import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.type.CompareOp;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A Java expression with its static type. Operands are checked as the tree is built, and constants are folded, so
/// that tests on a value that cannot be NULL vanish.
@SuppressWarnings(
        "ClassInitializationDeadlock") // constants are only made by this interface, so it is initialized first
public sealed interface Code
        permits Variable,
                Code.Constant,
                Code.Binary,
                Code.Not,
                Code.Convert,
                Code.Choice,
                Code.Invoke,
                Code.Member,
                Code.Shared {
    Code TRUE = new Constant(boolean.class, 1);
    Code FALSE = new Constant(boolean.class, 0);

    Class<?> type();

    /// A whole number, or a boolean as 0 or 1.
    record Constant(Class<?> type, long value) implements Code {}

    record Binary(Class<?> type, Operator operator, Code left, Code right) implements Code {}

    record Not(Code operand) implements Code {
        @Override
        public Class<?> type() {
            return boolean.class;
        }
    }

    record Convert(Class<?> type, Code operand) implements Code {}

    record Choice(Class<?> type, Code condition, Code ifTrue, Code ifFalse) implements Code {}

    /// A call. With no receiver, the method is static or is inherited by the generated class.
    record Invoke(Class<?> type, Method method, @Nullable Code receiver, List<Code> arguments) implements Code {}

    record Member(Class<?> type, Code receiver, Field field) implements Code {}

    /// An object that all threads share, which the class is given as a parameter: see [ClassBuilder#shared].
    record Shared(Class<?> type, Object value) implements Code {}

    static Code ofInt(int value) {
        return new Constant(int.class, value);
    }

    static Code ofLong(long value) {
        return new Constant(long.class, value);
    }

    static Code of(boolean value) {
        return value ? TRUE : FALSE;
    }

    static Code zero(Class<?> type) {
        return new Constant(type, 0);
    }

    /// Calls a static method, or one that the generated class inherits.
    static Code call(Class<?> owner, String name, Code... arguments) {
        return call(Members.method(owner, name, arguments.length), null, List.of(arguments));
    }

    static Code call(Method method, @Nullable Code receiver, List<Code> arguments) {
        Class<?>[] parameters = method.getParameterTypes();
        if (parameters.length != arguments.size() || (receiver != null && Modifier.isStatic(method.getModifiers()))) {
            throw new IllegalArgumentException("wrong arguments for " + method);
        }
        for (int i = 0; i < parameters.length; i++) {
            arguments.get(i).requireAssignableTo(parameters[i]);
        }
        return new Invoke(method.getReturnType(), method, receiver, arguments);
    }

    /// The address of element `index` in an array of elements of `width` bytes.
    default Code element(Code index, int width) {
        return plus(index.to(long.class).times(ofLong(width)));
    }

    default Code invoke(String name, Code... arguments) {
        return call(Members.method(type(), name, arguments.length), this, List.of(arguments));
    }

    default Code member(String name) {
        Field field = Members.field(type(), name);
        return new Member(field.getType(), this, field);
    }

    /// A cast. Booleans convert to and from 0 and 1.
    default Code to(Class<?> target) {
        if (type() == target) {
            return this;
        }
        if (target == boolean.class) {
            return compare(CompareOp.NOT_EQUAL, zero(type()));
        }
        if (this instanceof Constant constant
                && (target == long.class || (target == int.class && constant.value() == (int) constant.value()))) {
            return new Constant(target, constant.value());
        }
        return type() == boolean.class ? choose(ofInt(1), ofInt(0)).to(target) : new Convert(target, this);
    }

    default Code plus(Code other) {
        return other.is(0) ? this : is(0) ? other : Operator.ADD.apply(this, other);
    }

    default Code plus(int constant) {
        return plus(ofInt(constant));
    }

    default Code minus(Code other) {
        return other.is(0) ? this : Operator.SUBTRACT.apply(this, other);
    }

    default Code times(Code other) {
        return other.is(1) || is(0) ? this : Operator.MULTIPLY.apply(this, other);
    }

    default Code shift(Operator direction, int bits) {
        return bits == 0 ? this : direction.apply(this, ofInt(bits));
    }

    /// Bitwise, or on booleans without a branch: both sides are evaluated.
    default Code and(Code other) {
        if (equals(TRUE) || other.equals(FALSE)) {
            return other;
        }
        return other.equals(TRUE) || equals(FALSE) ? this : Operator.AND.apply(this, other);
    }

    default Code or(Code other) {
        if (is(0) || other.equals(TRUE)) {
            return other;
        }
        return other.is(0) || equals(TRUE) ? this : Operator.OR.apply(this, other);
    }

    /// Evaluates `other` only if this is true.
    default Code andThen(Code other) {
        return this instanceof Constant || other instanceof Constant
                ? and(other)
                : Operator.AND_THEN.apply(this, other);
    }

    default Code not() {
        requireAssignableTo(boolean.class);
        return switch (this) {
            case Constant constant -> of(constant.value() == 0);
            case Not(Code operand) -> operand;
            default -> new Not(this);
        };
    }

    default Code compare(CompareOp op, Code other) {
        return Operator.of(op).apply(this, other);
    }

    default Code isEqualTo(Code other) {
        return compare(CompareOp.EQUAL, other);
    }

    default Code isZero() {
        return isEqualTo(zero(type()));
    }

    default Code isNotZero() {
        return compare(CompareOp.NOT_EQUAL, zero(type()));
    }

    default Code choose(Code ifTrue, Code ifFalse) {
        requireAssignableTo(boolean.class);
        ifFalse.requireAssignableTo(ifTrue.type());
        if (this instanceof Constant constant) {
            return constant.value() != 0 ? ifTrue : ifFalse;
        }
        return new Choice(ifTrue.type(), this, ifTrue, ifFalse);
    }

    default boolean is(long value) {
        return this instanceof Constant constant && constant.value() == value;
    }

    default void requireAssignableTo(Class<?> target) {
        if (!target.isAssignableFrom(type()) && !(target == long.class && type() == int.class)) {
            throw new IllegalArgumentException("a " + type().getName() + " was given for a " + target.getName());
        }
    }

    default List<Code> operands() {
        return switch (this) {
            case Variable _, Constant _, Shared _ -> List.of();
            case Binary binary -> List.of(binary.left(), binary.right());
            case Not not -> List.of(not.operand());
            case Convert convert -> List.of(convert.operand());
            case Choice choice -> List.of(choice.condition(), choice.ifTrue(), choice.ifFalse());
            case Member member -> List.of(member.receiver());
            case Invoke invoke ->
                invoke.receiver() == null
                        ? invoke.arguments()
                        : Lists.concat(List.of(invoke.receiver()), invoke.arguments());
        };
    }
}
