package dev.ingot.planner.analyzer;

import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.Spelling;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;

/// Knows the names of Spark's functions, to tell one that Ingot lacks from one that does not exist.
final class SparkFunctions {
    private SparkFunctions() {}

    /// @param alternatives the only names to suggest, or none to suggest any function
    static QueryException missing(String name, List<String> alternatives) {
        List<String> names = names();
        if (names.contains(name)) {
            return QueryException.unsupported("function \"" + name + "\"");
        }
        QueryException error =
                new QueryException(SqlState.UNKNOWN_FUNCTION, "function \"" + name + "\" does not exist");
        // Of two names that are equally close, the earlier is suggested.
        List<String> common =
                Lists.concat(AggregateResolver.NAMES.stream().sorted().toList(), FunctionCatalog.names());
        return Spelling.suggesting(error, name, alternatives.isEmpty() ? Lists.concat(common, names) : alternatives);
    }

    private static List<String> names() {
        try (InputStream text =
                Objects.requireNonNull(SparkFunctions.class.getResourceAsStream("spark-functions.txt"))) {
            return List.of(new String(text.readAllBytes(), StandardCharsets.UTF_8)
                    .strip()
                    .split("\\s+", -1));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
