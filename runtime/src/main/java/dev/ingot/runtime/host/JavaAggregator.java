package dev.ingot.runtime.host;

import dev.ingot.runtime.aggregate.Aggregator;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Primitive;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/// An aggregate function that the host wrote in Java. Its state is an object, and the group's row holds a handle to it.
///
/// Adding a row and finishing are [JavaScalar]s whose first operand stands for the object.
public final class JavaAggregator implements Aggregator {
    private final String name;
    private final MethodHandle create;
    private final MethodHandle merge;
    private final JavaScalar add;
    private final JavaScalar result;

    /// @param create takes nothing and gives a state. The others take the state first, and `merge` then takes another
    public JavaAggregator(String name, MethodHandle create, MethodHandle add, MethodHandle merge, MethodHandle result) {
        String culprit = "function \"" + name + "\"";
        this.name = name;
        this.create = JavaCarriers.guarded(culprit, create).asType(MethodType.methodType(Object.class));
        this.merge = JavaCarriers.guarded(culprit, merge)
                .asType(MethodType.methodType(void.class, Object.class, Object.class));
        MethodHandle adding = add.asType(add.type().changeReturnType(void.class));
        this.add = new JavaScalar(
                name,
                onState(adding.asType(adding.type().changeReturnType(boolean.class)), "ofHandle", long.class),
                false,
                false,
                Primitive.BINARY);
        this.result = new JavaScalar(name, onState(result, "ofBytes", byte[].class), false, true, Primitive.BINARY);
    }

    public String name() {
        return name;
    }

    /// Adds a row to the state whose handle is its first operand.
    public JavaScalar add() {
        return add;
    }

    public ScalarFunction finisher() {
        return result.bind(List.of(Primitive.BINARY));
    }

    @Override
    public int stateBytes() {
        return Long.BYTES;
    }

    /// The handle of the state, which is made if there is none yet.
    public long open(Arena arena, long state) {
        if (Memory.getLong(state) == 0) {
            Memory.putLong(state, HeapStates.add(arena, created()));
        }
        return Memory.getLong(state);
    }

    @Override
    public void merge(Arena arena, long state, long other) {
        try {
            merge.invokeExact(ofHandle(open(arena, state)), ofHandle(Memory.getLong(other)));
        } catch (Throwable failure) {
            throw unchecked(failure);
        }
    }

    static Object ofHandle(long handle) {
        return HeapStates.get(handle);
    }

    static Object ofBytes(byte[] state) {
        return ofHandle(ByteBuffer.wrap(state).order(ByteOrder.nativeOrder()).getLong());
    }

    private Object created() {
        try {
            return (Object) create.invokeExact();
        } catch (Throwable failure) {
            throw unchecked(failure);
        }
    }

    /// The handles are guarded, so they throw nothing that is checked.
    private static RuntimeException unchecked(Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        }
        return (RuntimeException) failure;
    }

    private static MethodHandle onState(MethodHandle method, String finder, Class<?> from) {
        try {
            MethodHandle state = MethodHandles.lookup()
                    .findStatic(JavaAggregator.class, finder, MethodType.methodType(Object.class, from));
            return MethodHandles.filterArguments(
                    method, 0, state.asType(MethodType.methodType(method.type().parameterType(0), from)));
        } catch (ReflectiveOperationException missing) {
            throw new LinkageError(finder, missing);
        }
    }
}
