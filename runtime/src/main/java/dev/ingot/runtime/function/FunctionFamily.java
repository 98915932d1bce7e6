package dev.ingot.runtime.function;

import dev.ingot.runtime.function.text.Like;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// The classes that declare functions. A family is read when a name is first sought in it, so those that queries use
/// most come first. All the overloads of a name are in one family.
enum FunctionFamily {
    OPERATORS("Operators"),
    PATTERNS("Patterns"),
    STRINGS("Strings");

    private static final Map<FunctionFamily, Map<String, List<Overload>>> READ = new ConcurrentHashMap<>();

    private final String title;

    FunctionFamily(String title) {
        this.title = title;
    }

    String title() {
        return title;
    }

    /// The overloads by name, each list in the order of its signatures.
    Map<String, List<Overload>> functions() {
        return READ.computeIfAbsent(this, FunctionFamily::read);
    }

    private List<Class<?>> classes() {
        return switch (this) {
            case OPERATORS -> List.of();
            case PATTERNS -> List.of(Like.class);
            case STRINGS -> List.of();
        };
    }

    private Map<String, List<Overload>> read() {
        Map<String, List<Overload>> functions = new HashMap<>();
        for (Class<?> owner : classes()) {
            for (Method method : owner.getDeclaredMethods()) {
                for (Overload overload : Overload.declaredBy(method)) {
                    for (String name : overload.names()) {
                        functions.computeIfAbsent(name, _ -> new ArrayList<>()).add(overload);
                    }
                }
            }
        }
        functions.values().forEach(overloads -> overloads.sort(Comparator.comparing(Overload::signature)));
        return functions;
    }
}
