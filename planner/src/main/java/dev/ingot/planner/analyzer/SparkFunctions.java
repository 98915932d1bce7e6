package dev.ingot.planner.analyzer;

import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.Spelling;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.FunctionRegistry;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.IntervalType;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/// Knows the names of Spark's functions, to tell one that Ingot lacks from one that does not exist.
final class SparkFunctions {
    /// Forms that Spark has of functions that Ingot has in others, as a name and a number of arguments.
    private static final Set<String> MISSING_FORMS = Set.of(
            "to_date/2",
            "to_timestamp/2",
            "regexp_replace/4",
            "instr/3",
            "instr/4",
            "date_add/3",
            "dateadd/3",
            "datediff/3",
            "date_diff/3");

    private SparkFunctions() {}

    static void refuseMissingForm(String name, int arguments) {
        if (MISSING_FORMS.contains(name + "/" + arguments)) {
            throw QueryException.unsupported("function \"" + name + "\" with " + arguments + " arguments");
        }
    }

    static void refuseMissingForm(String name, DataType argument) {
        boolean missing = switch (name) {
            case "sign", "signum" -> argument instanceof IntervalType;
            case "timestamp_seconds" -> argument.isNumeric() && !argument.isIntegral();
            case "to_timestamp" -> argument.isNumeric();
            default -> false;
        };
        if (missing) {
            throw QueryException.unsupported("function \"" + name + "\" of " + argument.sql());
        }
    }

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
                Lists.concat(AggregateResolver.NAMES.stream().sorted().toList(), FunctionRegistry.names());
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
