package dev.ingot.codegen.code;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/// Finds the public methods and fields that generated code names, once for each class.
final class Members {
    private static final ClassValue<Map<String, List<Method>>> METHODS = new ClassValue<>() {
        @Override
        protected Map<String, List<Method>> computeValue(Class<?> owner) {
            return Arrays.stream(owner.getMethods()).collect(Collectors.groupingBy(Method::getName));
        }
    };

    private Members() {}

    static Method method(Class<?> owner, String name, int parameters) {
        Method found = null;
        for (Method method : METHODS.get(owner).getOrDefault(name, List.of())) {
            if (method.getParameterCount() == parameters) {
                if (found != null) {
                    throw new IllegalArgumentException(owner.getName() + "." + name + " is overloaded");
                }
                found = method;
            }
        }
        if (found == null) {
            throw new IllegalArgumentException(
                    owner.getName() + " has no method " + name + " of " + parameters + " parameters");
        }
        return found;
    }

    static Field field(Class<?> owner, String name) {
        try {
            return owner.getField(name);
        } catch (NoSuchFieldException missing) {
            throw new IllegalArgumentException(owner.getName() + " has no field " + name, missing);
        }
    }
}
