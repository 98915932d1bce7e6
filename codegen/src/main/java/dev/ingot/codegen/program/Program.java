package dev.ingot.codegen.program;

import dev.ingot.codegen.code.ClassBuilder;
import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.compile.CompiledClass;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/// A class being generated, and the values that its instances are given. Literals, addresses and objects all come in
/// as parameters, so the source says nothing of one query's data and serves every query of its shape.
public final class Program {
    private final ClassBuilder code = new ClassBuilder(GeneratedCode.class);
    private final List<ToLongFunction<Workspace>> numbers = new ArrayList<>();
    private final List<Function<Workspace, ?>> objects = new ArrayList<>();
    private final Map<Object, Code> keyed = new HashMap<>();
    private final Allocator queryMemory;
    private final Arena constants;
    private @Nullable String source;

    /// Strings that the program keeps, and its constants, last as long as `queryMemory`.
    public Program(Allocator queryMemory) {
        this.queryMemory = queryMemory;
        this.constants = new Arena(queryMemory);
    }

    public ClassBuilder code() {
        return code;
    }

    public Arena constants() {
        return constants;
    }

    public Code number(long value) {
        return number(_ -> value);
    }

    /// A `double`, which comes in as its bits.
    public Code floating(double value) {
        return Code.call(Double.class, "longBitsToDouble", number(Double.doubleToRawLongBits(value)));
    }

    /// A number that is worked out for each thread.
    public Code number(ToLongFunction<Workspace> value) {
        numbers.add(value);
        return Code.call(GeneratedCode.class, "number", Code.ofInt(numbers.size() - 1));
    }

    /// The address of each thread's scratch memory, with `width` bytes for each row of a batch.
    public Code batchBuffer(int width) {
        return number(workspace -> workspace.batchBuffer(width));
    }

    /// An object that is made for each thread, in the order of these calls.
    public <T> Code object(Class<T> type, Function<Workspace, ? extends T> value) {
        return nextObject(value).to(type);
    }

    /// An object that all threads share.
    public Code constant(Class<?> type, Object value) {
        return nextObject(_ -> value).to(type);
    }

    private Code nextObject(Function<Workspace, ?> value) {
        objects.add(value);
        return Code.call(GeneratedCode.class, "object", Code.ofInt(objects.size() - 1));
    }

    /// One parameter for all who ask with an equal key.
    public Code once(Object key, Supplier<Code> parameter) {
        return keyed.computeIfAbsent(key, _ -> parameter.get());
    }

    /// Each thread's arena for strings that must outlive their batch.
    public Code keptStrings() {
        return once(Arena.class, () -> object(Arena.class, _ -> new Arena(queryMemory)));
    }

    /// The Java source. Nothing may be added afterwards.
    public synchronized String source() {
        if (source == null) {
            source = code.toSource();
        }
        return source;
    }

    public GeneratedCode instantiate(CompiledClass compiled, Workspace workspace) {
        Object[] boundObjects = new Object[objects.size()];
        for (int i = 0; i < boundObjects.length; i++) {
            boundObjects[i] = objects.get(i).apply(workspace);
        }
        long[] boundNumbers = new long[numbers.size()];
        for (int i = 0; i < boundNumbers.length; i++) {
            boundNumbers[i] = numbers.get(i).applyAsLong(workspace);
        }
        GeneratedCode instance = (GeneratedCode) compiled.instantiate();
        instance.bind(boundNumbers, boundObjects, code.shared().toArray());
        return instance;
    }
}
