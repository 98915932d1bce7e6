package dev.ingot.cli;

import dev.ingot.IngotException;
import dev.ingot.ResultColumn;
import dev.ingot.Session;
import dev.ingot.SqlToken;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/// Completes keywords, functions, tables, columns, paths and the shell's commands. It asks the session each time, so
/// it is never out of date.
record SqlCompleter(Session session) implements Completer {
    private static final Set<String> BEFORE_TABLE = Set.of("FROM", "JOIN", "INTO", "TABLE", "VIEW", "DESCRIBE");
    private static final List<String> KEYWORDS = SqlToken.keywords();

    /// Each takes a plan, and a view of files takes a look at them.
    private static final int MOST_TABLES_TO_DESCRIBE = 50;

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        String word = line.word();
        String before = line.line().substring(0, line.cursor() - word.length());
        (line.line().stripLeading().startsWith(".") ? ofCommand(before, word) : ofSql(line.line(), before, word))
                .filter(candidate -> startsWith(candidate.value(), word) || startsWith(candidate.displ(), word))
                .filter(candidate -> ScreenText.visible(candidate.value()).equals(candidate.value()))
                .distinct()
                .forEach(candidates::add);
    }

    private static Stream<Candidate> ofCommand(String before, String word) {
        if (before.isBlank()) {
            return Stream.of(ShellCommand.values()).map(command -> new Candidate(command.word()));
        }
        return ShellCommand.named(before.strip()).stream()
                .flatMap(command -> command.takesFile()
                        ? paths(word)
                        : command.choices().stream().map(Candidate::new));
    }

    private Stream<Candidate> ofSql(String text, String before, String word) {
        List<SqlToken> earlier = LineParser.code(before);
        String previous = earlier.isEmpty() ? "" : earlier.getLast().text().toUpperCase(Locale.ROOT);
        if (previous.equals("'")) {
            return paths(word);
        }
        List<String> tables = column("SHOW TABLES", 1);
        Stream<Candidate> tableNames = tables.stream().map(table -> name(table, "tables"));
        if (BEFORE_TABLE.contains(previous)) {
            return tableNames;
        }
        Stream<Candidate> columns = relations(text, tables).stream()
                .limit(MOST_TABLES_TO_DESCRIBE)
                .flatMap(relation -> columnsOf(relation).stream())
                .map(column -> name(column.name(), "columns"));
        if (previous.equals(".") || (word.isEmpty() && !earlier.isEmpty())) {
            return columns;
        }
        boolean lowerCase = !word.isEmpty() && Character.isLowerCase(word.charAt(0));
        Stream<Candidate> keywords = KEYWORDS.stream()
                .map(keyword -> lowerCase ? keyword.toLowerCase(Locale.ROOT) : keyword)
                .map(keyword -> new Candidate(keyword, keyword, "keywords", null, null, null, true));
        if (earlier.isEmpty() || previous.equals(";")) {
            return keywords;
        }
        Stream<Candidate> functions = column("SHOW FUNCTIONS", 0).stream()
                .filter(function -> !KEYWORDS.contains(function.toUpperCase(Locale.ROOT)))
                .map(function -> new Candidate(function + "(", function, "functions", null, null, null, false));
        return Stream.of(columns, tableNames, keywords, functions).flatMap(Function.identity());
    }

    /// The tables and files that the text names, as SQL; or all tables, if it names none yet.
    private static List<String> relations(String text, List<String> tables) {
        List<SqlToken> tokens = LineParser.code(text);
        List<String> named = new ArrayList<>();
        for (int i = 1; i < tokens.size(); i++) {
            SqlToken token = tokens.get(i);
            String bare = token.text().replaceAll("^[`\"]|[`\"]$", "");
            boolean isFile = token.kind() == SqlToken.Kind.STRING
                    && BEFORE_TABLE.contains(tokens.get(i - 1).text().toUpperCase(Locale.ROOT));
            if (isFile || tables.stream().anyMatch(bare::equalsIgnoreCase)) {
                named.add(token.text());
            }
        }
        return named.isEmpty() ? tables.stream().map(SqlCompleter::quoted).toList() : named;
    }

    private List<ResultColumn> columnsOf(String relation) {
        try {
            return session.sql("SELECT * FROM " + relation).columns();
        } catch (IngotException _) {
            // A file that is not there has no columns to offer. Running the statement will say why.
            return List.of();
        }
    }

    private List<String> column(String listing, int column) {
        return session.sql(listing).collect().stream()
                .map(row -> String.valueOf(row.values().get(column)))
                .toList();
    }

    private static Stream<Candidate> paths(String typed) {
        String folder = typed.substring(0, typed.lastIndexOf('/') + 1);
        try (Stream<Path> entries = Files.list(Path.of(folder))) {
            List<Candidate> candidates = entries.map(
                            entry -> entry.getFileName() + (Files.isDirectory(entry) ? "/" : ""))
                    .filter(name -> !name.startsWith(".") || typed.startsWith(folder + "."))
                    .map(name -> new Candidate(folder + name, name, null, null, null, null, false))
                    .toList();
            return candidates.stream();
        } catch (IOException | InvalidPathException _) {
            return Stream.empty();
        }
    }

    private static Candidate name(String name, String group) {
        return new Candidate(
                name.matches("[\\p{L}_][\\p{L}\\d_]*") ? name : quoted(name), name, group, null, null, null, false);
    }

    private static String quoted(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    private static boolean startsWith(String text, String prefix) {
        return text.regionMatches(true, 0, prefix, 0, prefix.length());
    }
}
