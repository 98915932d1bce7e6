package dev.ingot.runtime.function;

import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.Strings;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// What a string operand, such as a pattern or the name of a time zone, is compiled into. Each thread keeps its own
/// latest result, so a constant is compiled once a thread, and the result need not be thread-safe.
public final class Compiled<T> {
    private final Function<String, T> compiler;
    private final boolean constant;
    private final Slot<T> slot = new Slot<>();

    /// Its identity tells this operand's result from those of others. A method reference would be shared by all.
    private static final class Slot<T> implements Supplier<Latest<T>> {
        @Override
        public Latest<T> get() {
            return new Latest<>();
        }
    }

    private static final class Latest<T> {
        private byte[] source = {};
        private @Nullable T value;
    }

    /// For the operand at `index`.
    public Compiled(CallSite call, int index, Function<String, T> compiler) {
        this(call.operands().get(index).isConstant(), compiler);
    }

    public Compiled(boolean constant, Function<String, T> compiler) {
        this.compiler = compiler;
        this.constant = constant;
    }

    /// As the constructor, but a constant that does not compile is refused now, and not by the first row.
    public static <T> Compiled<T> checked(CallSite call, int index, Function<String, T> compiler) {
        call.constant(index).ifPresent(source -> Objects.requireNonNull(compiler.apply((String) source)));
        return new Compiled<>(call, index, compiler);
    }

    public T get(FunctionContext context, long text, int length) {
        Latest<T> latest = context.local(slot);
        T value = latest.value;
        if (value == null || !(constant || Strings.equal(text, length, latest.source))) {
            byte[] source = Memory.getBytes(text, length);
            value = compiler.apply(new String(source, StandardCharsets.UTF_8));
            latest.source = source;
            latest.value = value;
        }
        return value;
    }
}
