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
    /// How far parsing can get into a clause whose first word it took for an alias or a function's name.
    private static final int REACH = 3;

    private record Feature(String name, List<List<String>> phrases) {
        Feature(String name, String... phrases) {
            this(name, Lists.map(List.of(phrases), phrase -> List.of(phrase.split(" ", -1))));
        }
    }

    private static final List<Feature> FEATURES = List.of(
            new Feature("a window function", ") OVER", "NULLS OVER", "WINDOW", "QUALIFY"),
            new Feature("LATERAL", "LATERAL"),
            new Feature("PIVOT", "PIVOT ("),
            new Feature("UNPIVOT", "UNPIVOT"),
            new Feature("TABLESAMPLE", "TABLESAMPLE ("),
            new Feature("a recursive CTE", "WITH RECURSIVE"),
            new Feature("a lambda function", "->"),
            new Feature("a named argument", "=>"),
            new Feature("the pipe operator", "|>"),
            new Feature("a parameter marker or JSON path", "?", ":"),
            new Feature("a value of a nested type", "[", "ARRAY <", "MAP <", "STRUCT <", "STRUCT (", ") ."),
            new Feature("ordering within partitions", "SORT BY", "CLUSTER BY", "DISTRIBUTE BY"),
            new Feature("WITHIN GROUP", "WITHIN GROUP"),
            new Feature("IGNORE NULLS or RESPECT NULLS", "IGNORE NULLS", "RESPECT NULLS"),
            new Feature("a collation", "COLLATE"),
            new Feature("OVERLAY ... PLACING", "PLACING"),
            new Feature("time travel", "AS OF"),
            new Feature("this kind of join", "MATCH_CONDITION", "NEAREST"),
            new Feature("a column constraint, default or comment", "PRIMARY KEY", "UNIQUE", "DEFAULT", "COMMENT"),
            new Feature("a partitioned table", "PARTITIONED BY", "PARTITION (", "CLUSTERED BY"),
            new Feature("INSERT OVERWRITE", "INSERT OVERWRITE"),
            new Feature("INSERT BY NAME", "BY NAME"),
            new Feature("a global view", "GLOBAL TEMPORARY", "GLOBAL TEMP"));

    private static final Set<String> STATEMENTS = Set.of(
            "ALTER",
            "BEGIN",
            "CALL",
            "CLEAR",
            "COMMENT",
            "COMMIT",
            "COPY",
            "DECLARE",
            "DELETE",
            "DESC",
            "DESCRIBE",
            "EXECUTE",
            "FROM",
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
            "TRUNCATE",
            "UPDATE",
            "USE");
    private static final Set<String> OBJECTS =
            Set.of("DATABASE", "EXTERNAL", "FUNCTION", "INDEX", "NAMESPACE", "SCHEMA", "VARIABLE");
    private static final Set<String> STORAGE = Set.of("USING", "STORED", "LOCATION", "TBLPROPERTIES");

    private UnsupportedSyntax() {}

    static Optional<QueryException> near(List<Token> tokens, Token culprit) {
        List<String> words = Lists.map(tokens, token -> token.getText().toUpperCase(Locale.ROOT));
        int index = culprit.getTokenIndex();
        return statement(words, index)
                .or(() -> feature(words, index))
                .map(feature -> QueryException.unsupported(feature).at(Syntax.span(culprit)));
    }

    private static Optional<String> statement(List<String> words, int index) {
        String first = words.getFirst();
        String word = words.get(index);
        if (index == 0 && STATEMENTS.contains(word)) {
            return Optional.of("a statement that starts with " + word);
        }
        if ((first.equals("CREATE") || first.equals("DROP")) && OBJECTS.contains(word)) {
            return Optional.of(first + " " + word);
        }
        if (first.equals("CREATE")
                && STORAGE.contains(word)
                && words.subList(0, index).contains("TABLE")) {
            return Optional.of("a table that is stored in files (" + word + ")");
        }
        return Optional.empty();
    }

    private static Optional<String> feature(List<String> words, int index) {
        for (int start = index; start >= Math.max(0, index - REACH); start--) {
            for (Feature feature : FEATURES) {
                for (List<String> phrase : feature.phrases()) {
                    if (words.subList(start, Math.min(words.size(), start + phrase.size()))
                            .equals(phrase)) {
                        return Optional.of(feature.name());
                    }
                }
            }
        }
        return Optional.empty();
    }
}
