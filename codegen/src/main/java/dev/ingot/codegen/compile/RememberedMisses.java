package dev.ingot.codegen.compile;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// A class loader for the compiler, which tries each name in several packages before it finds the right one. Every miss
/// would otherwise search the whole class path again, for each class that is compiled.
final class RememberedMisses extends ClassLoader {
    private static final int MOST_NAMES = 4096;

    private final Map<String, ClassNotFoundException> misses = new ConcurrentHashMap<>();

    RememberedMisses(ClassLoader parent) {
        super(parent);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        ClassNotFoundException known = misses.get(name);
        if (known != null) {
            throw known;
        }
        try {
            return getParent().loadClass(name);
        } catch (ClassNotFoundException miss) {
            if (misses.size() < MOST_NAMES) {
                misses.put(name, new Miss(name));
            }
            throw miss;
        }
    }

    /// Has no stack trace, which would keep the classes on it from being unloaded.
    private static final class Miss extends ClassNotFoundException {
        private static final long serialVersionUID = 1;

        Miss(String name) {
            super(name);
        }

        @Override
        public synchronized Throwable fillInStackTrace() {
            return this;
        }
    }
}
