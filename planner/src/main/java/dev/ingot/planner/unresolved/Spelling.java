package dev.ingot.planner.unresolved;

import dev.ingot.runtime.error.QueryException;
import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/// Finds what a misspelled name was meant to be.
public final class Spelling {
    private Spelling() {}

    /// A hint that offers the [#closest] name.
    public static Optional<String> suggest(String written, Collection<String> names) {
        return closest(written, names, name -> name).map(Spelling::hint);
    }

    /// The error, with the hint of [#suggest] if there is one.
    public static QueryException suggesting(QueryException error, String written, Collection<String> names) {
        return suggest(written, names).map(error::withHint).orElse(error);
    }

    public static String hint(String name) {
        return "did you mean \"" + name + "\"?";
    }

    /// The first of the candidates whose names are closest, if that is within a typing error for every three letters.
    public static <T> Optional<T> closest(String written, Collection<T> candidates, Function<T, String> nameOf) {
        String target = written.toLowerCase(Locale.ROOT);
        int limit = Math.max(1, target.length() / 3);
        T best = null;
        for (T candidate : candidates) {
            String name = nameOf.apply(candidate);
            if (Math.abs(name.length() - target.length()) <= limit) {
                int distance = distance(target, name.toLowerCase(Locale.ROOT));
                if (distance <= limit && distance < target.length()) {
                    best = candidate;
                    limit = distance - 1;
                }
            }
        }
        return Optional.ofNullable(best);
    }

    /// Edit distance, in which swapping two neighbours counts as one edit.
    private static int distance(String from, String to) {
        int[] beforeLast = new int[to.length() + 1];
        int[] last = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 1; i <= from.length(); i++) {
            int[] row = new int[last.length];
            row[0] = i;
            for (int j = 1; j < row.length; j++) {
                int replace = last[j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                row[j] = Math.min(replace, Math.min(last[j], row[j - 1]) + 1);
                if (i > 1
                        && j > 1
                        && from.charAt(i - 1) == to.charAt(j - 2)
                        && from.charAt(i - 2) == to.charAt(j - 1)) {
                    row[j] = Math.min(row[j], beforeLast[j - 2] + 1);
                }
            }
            beforeLast = last;
            last = row;
        }
        return last[to.length()];
    }
}
