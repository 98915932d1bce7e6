package dev.ingot.codegen;

import dev.ingot.codegen.code.ClassBuilder;
import dev.ingot.codegen.compile.CompiledClass;
import dev.ingot.codegen.compile.JaninoCompiler;
import dev.ingot.codegen.compile.JavaCompiler;
import java.util.LinkedHashMap;

/// The most recently used generated classes, by their source. Literals are not in the source, so queries of one
/// shape share a class, along with what the JIT has made of it. Thread-safe.
public final class ClassCache {
    private final JavaCompiler compiler = new JaninoCompiler();
    private final LinkedHashMap<String, CompiledClass> classes = new LinkedHashMap<>(16, 0.75f, true);
    private final int capacity;
    private long compilations;

    public ClassCache(int capacity) {
        this.capacity = capacity;
    }

    public CompiledClass get(String source) {
        synchronized (this) {
            CompiledClass cached = classes.get(source);
            if (cached != null) {
                return cached;
            }
        }
        CompiledClass compiled = new CompiledClass(compiler, ClassBuilder.CLASS_NAME, source);
        synchronized (this) {
            compilations++;
            classes.put(source, compiled);
            if (classes.size() > capacity) {
                classes.pollFirstEntry();
            }
        }
        return compiled;
    }

    public synchronized void clear() {
        classes.clear();
    }

    /// How many classes have been compiled, including those that are gone.
    public synchronized long compilations() {
        return compilations;
    }

    /// The bytes of bytecode in the largest method of any cached class.
    public synchronized int largestMethod() {
        return classes.values().stream()
                .mapToInt(CompiledClass::largestMethod)
                .max()
                .orElse(0);
    }
}
