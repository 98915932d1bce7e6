package dev.ingot.planner.parser;

import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.antlr.v4.runtime.Token;

/// Tells Spark SQL that the grammar leaves out from a mistake, by the words where parsing stopped.
final class UnsupportedSyntax {
    /// @param reach how many tokens parsing may get into it, having taken its first word for an alias or a function
    private record Feature(String name, int reach, List<List<String>> phrases) {
        Feature(String name, int reach, String... phrases) {
            this(name, reach, Lists.map(List.of(phrases), phrase -> List.of(phrase.split(" ", -1))));
        }

        boolean explains(List<String> words, int stop) {
            for (int start = Math.max(0, stop - reach); start <= stop; start++) {
                for (List<String> phrase : phrases) {
                    if (words.subList(start, Math.min(words.size(), start + phrase.size()))
                            .equals(phrase)) {
                        return true;
                    }
                }
            }
            return false;
        }
    }

    private static final List<Feature> FEATURES = List.of(
            new Feature("LATERAL in this place", 1, "LATERAL"),
            new Feature("this kind of TABLESAMPLE", 6, "TABLESAMPLE"),
            new Feature("a named argument", 0, "=>"),
            new Feature("the pipe operator", 0, "|>"),
            new Feature("a JSON path", 0, ":"),
            new Feature("* inside parentheses", 1, "( * )"),
            new Feature("WITH ORDINALITY", 0, "WITH ORDINALITY"),
            new Feature("a type WITHOUT TIME ZONE", 0, "WITHOUT TIME ZONE"),
            new Feature("BIN BY", 1, "BIN BY"),
            new Feature("a collation", 1, "COLLATE"),
            new Feature("time travel", 1, "AS OF"),
            new Feature("this kind of join", 3, "MATCH_CONDITION", "APPROX NEAREST", "EXACT NEAREST", "ASOF JOIN"),
            new Feature("a constraint, default or comment", 0, "PRIMARY KEY", "UNIQUE", "DEFAULT", "COMMENT"),
            new Feature("a partitioned table", 0, "PARTITIONED BY", "PARTITION (", "CLUSTERED BY"),
            new Feature("writing files with INSERT", 3, "OVERWRITE DIRECTORY", "OVERWRITE LOCAL DIRECTORY"),
            new Feature("INSERT ... REPLACE", 0, "REPLACE WHERE", "REPLACE USING", "REPLACE ON"),
            new Feature("WITH SCHEMA", 0, "WITH SCHEMA"),
            new Feature("a global view", 0, "GLOBAL TEMPORARY", "GLOBAL TEMP"));

    private static final Set<String> STATEMENTS = Set.of(
            "ALTER",
            "BEGIN",
            "CALL",
            "CLEAR",
            "COMMENT",
            "COMMIT",
            "DECLARE",
            "DELETE",
            "DESC",
            "DESCRIBE",
            "EXECUTE",
            "GRANT",
            "LOAD",
            "MERGE",
            "MSCK",
            "REFRESH",
            "REPLACE",
            "REVOKE",
            "ROLLBACK",
            "SHOW",
            "START",
            "UPDATE",
            "USE");
    private static final Set<String> OBJECTS =
            Set.of("DATABASE", "EXTERNAL", "FUNCTION", "INDEX", "NAMESPACE", "SCHEMA", "VAR", "VARIABLE");
    private static final Set<String> STORAGE = Set.of("USING", "STORED", "LOCATION");
    private static final Set<String> PROPERTIES = Set.of("TBLPROPERTIES", "OPTIONS", "LIKE");
    private static final Set<String> COMMANDS =
            Set.of("ANALYZE", "CACHE", "COPY", "CREATE", "DROP", "INSERT", "RESET", "SET", "UNCACHE");

    private UnsupportedSyntax() {}

    static Optional<QueryException> near(List<Token> tokens, Token culprit) {
        List<String> words = Lists.map(tokens, token -> token.getText().toUpperCase(Locale.ROOT));
        int index = culprit.getTokenIndex();
        return statement(words, index)
                .or(() -> FEATURES.stream()
                        .filter(feature -> feature.explains(words, index))
                        .map(Feature::name)
                        .findFirst())
                .map(feature -> QueryException.unsupported(feature).at(Syntax.span(culprit)));
    }

    private static Optional<String> statement(List<String> words, int index) {
        String first = words.getFirst();
        String word = words.get(index);
        if (first.equals("COPY") && index == 2 && word.equals("FROM")) {
            return Optional.of("COPY ... FROM");
        }
        if (index == 0 && STATEMENTS.contains(word)) {
            return Optional.of("a statement that starts with " + word);
        }
        if (Set.of("SHOW", "DESC", "DESCRIBE", "USE").contains(first)
                && index > 0
                && index <= 3
                && !words.contains("SELECT")
                && index < words.size() - 1) {
            return Optional.of("this form of " + first);
        }
        if ((first.equals("CREATE") || first.equals("DROP")) && OBJECTS.contains(word)) {
            return Optional.of(first + " " + word);
        }
        if ((first.equals("FROM") || first.equals("WITH"))
                && words.subList(0, index).contains("FROM")
                && (word.equals("INSERT")
                        || words.get(index - 1).equals("INSERT")
                        || (first.equals("FROM") && !words.contains("SELECT")))) {
            return Optional.of("a FROM clause that no SELECT follows");
        }
        if (first.equals("DROP") && index == 1 && word.startsWith("TEMP") && OBJECTS.contains(words.get(2))) {
            return Optional.of("DROP " + words.get(2));
        }
        if (first.equals("EXPLAIN") && index <= 2 && (COMMANDS.contains(word) || STATEMENTS.contains(word))) {
            return Optional.of("EXPLAIN of a statement that is not a query");
        }
        if ((first.equals("CREATE") || first.equals("CACHE"))
                && PROPERTIES.contains(word)
                && !words.subList(0, index).contains("SELECT")) {
            return Optional.of(first + " ... " + word);
        }
        if (first.equals("CREATE")
                && STORAGE.contains(word)
                && words.subList(0, index).contains("TABLE")) {
            return Optional.of("a table that is stored in files (" + word + ")");
        }
        return Optional.empty();
    }
}
