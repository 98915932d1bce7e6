package dev.ingot.formats.file;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.Errors;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/// The options of a reader or a writer. Whoever knows an option takes it, and those that are left are refused.
public final class FileOptions {
    private final Map<String, String> left = new LinkedHashMap<>();
    private final List<String> known = new ArrayList<>();

    /// Names match in any case, with or without underscores.
    public FileOptions(Map<String, String> options) {
        options.forEach((name, value) -> {
            if (left.put(key(name), value) != null) {
                throw new QueryException(SqlState.SYNTAX_ERROR, "option \"" + name + "\" is given twice");
            }
        });
    }

    /// The option of this name, or of one of its other names.
    public Optional<String> text(String name, String... aliases) {
        known.add(name);
        String value = left.remove(key(name));
        for (String alias : aliases) {
            String other = left.remove(key(alias));
            if (other != null && value != null) {
                throw new QueryException(SqlState.SYNTAX_ERROR, "option \"" + name + "\" is given twice");
            }
            value = other == null ? value : other;
        }
        return Optional.ofNullable(value);
    }

    public Optional<Boolean> flag(String name) {
        return choice(name, "true", "false").map(Boolean::valueOf);
    }

    /// One of `choices`, which are in lower case.
    public Optional<String> choice(String name, String... choices) {
        return text(name).map(value -> {
            String chosen = value.toLowerCase(Locale.ROOT);
            if (!List.of(choices).contains(chosen)) {
                throw invalid(name, value, String.join(" or ", choices));
            }
            return chosen;
        });
    }

    public Optional<Integer> count(String name) {
        return text(name).map(value -> {
            if (!value.matches("\\d{1,9}")) {
                throw invalid(name, value, "a whole number");
            }
            return Integer.valueOf(value);
        });
    }

    /// Fails if an option was not taken.
    ///
    /// @param subject what the options are for, such as "reading CSV"
    public void refuseRest(String subject) {
        if (!left.isEmpty()) {
            throw QueryException.unsupported("the option " + Collections.min(left.keySet()) + " for " + subject)
                    .withHint(known.isEmpty() ? "it takes no options" : "the options are " + String.join(", ", known));
        }
    }

    public static QueryException invalid(String name, String value, String expected) {
        return Errors.invalidArgument("the option " + name + " must be " + expected + ", not " + Errors.quote(value));
    }

    private static String key(String name) {
        return name.replace("_", "").toLowerCase(Locale.ROOT);
    }
}
