package dev.ingot.planner.analyzer;

import java.util.Locale;

/// When two names are the same.
enum NameMatching {
    EXACT,
    ANY_CASE;

    boolean same(String one, String other) {
        return this == EXACT ? one.equals(other) : one.equalsIgnoreCase(other);
    }

    /// Equal for names that are the same.
    String key(String name) {
        return this == EXACT ? name : name.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
    }
}
