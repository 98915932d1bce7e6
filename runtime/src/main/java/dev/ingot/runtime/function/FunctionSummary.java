package dev.ingot.runtime.function;

import java.lang.reflect.AnnotatedElement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/// What the manual and `DESCRIBE FUNCTION` say of one name.
///
/// @param signatures each with its operands and result, such as `(STRING, INT) -> STRING`
public record FunctionSummary(String category, String name, List<String> signatures, String description) {
    /// The functions that [SqlFunction]s on these classes, or on their methods and fields, declare, in order of name.
    public static List<FunctionSummary> declaredIn(String category, List<Class<?>> owners) {
        Map<String, Set<String>> signatures = new TreeMap<>();
        Map<String, String> descriptions = new HashMap<>();
        for (SqlFunction declaration : declarations(owners)) {
            for (String text : Overload.texts(declaration)) {
                List<String> names = Overload.names(text);
                for (String name : names) {
                    signatures.computeIfAbsent(name, _ -> new TreeSet<>()).add(signature(text, declaration.defaults()));
                    // An alias may be a function in its own right, whose description then counts.
                    if (!declaration.doc().isEmpty()
                            && (name.equals(names.getFirst()) || !descriptions.containsKey(name))) {
                        descriptions.put(name, declaration.doc());
                    }
                }
            }
        }
        return signatures.entrySet().stream()
                .map(entry -> new FunctionSummary(
                        category,
                        entry.getKey(),
                        List.copyOf(entry.getValue()),
                        descriptions.getOrDefault(entry.getKey(), "")))
                .toList();
    }

    private static String signature(String declared, String[] defaults) {
        if (defaults.length == 0) {
            return declared.substring(declared.indexOf('(')).replace("?", "");
        }
        int close = declared.lastIndexOf(") ->");
        String[] operands = declared.substring(declared.indexOf('(') + 1, close)
                .replace("?", "")
                .split(", ", -1);
        for (int i = 0; i < defaults.length; i++) {
            int index = operands.length - defaults.length + i;
            boolean quoted = operands[index].equals("STRING") && !defaults[i].equals("NULL");
            operands[index] += " = " + (quoted ? "'" + defaults[i] + "'" : defaults[i]);
        }
        return "(" + String.join(", ", operands) + declared.substring(close);
    }

    private static List<SqlFunction> declarations(List<Class<?>> owners) {
        List<AnnotatedElement> places = new ArrayList<>(owners);
        for (Class<?> owner : owners) {
            Collections.addAll(places, owner.getDeclaredMethods());
            Collections.addAll(places, owner.getDeclaredFields());
        }
        return places.stream()
                .flatMap(place -> Arrays.stream(place.getAnnotationsByType(SqlFunction.class)))
                .toList();
    }
}
