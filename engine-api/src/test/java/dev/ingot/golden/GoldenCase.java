package dev.ingot.golden;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// One statement of a golden file, with what Spark gave for it.
///
/// @param number its place in the file, from 1
/// @param schema such as `struct<a:int>`
/// @param output the rows, or the error
record GoldenCase(String file, int number, String sql, String schema, String output) {
    private static final Pattern ERROR =
            Pattern.compile("\\A(java|org\\.apache\\.spark)\\.[\\w.]*(Exception|Error)\\b");
    private static final Pattern STATE = Pattern.compile("\"sqlState\" : \"(\\w+)\"");
    private static final Pattern STORAGE =
            Pattern.compile("(?is)\\A(CREATE\\s+TABLE\\b.*?)\\s+USING\\s+(?:parquet|json|csv)\\b");

    /// The results hold every statement that Spark ran, those of imported files included.
    static List<GoldenCase> readAll(String file) {
        String[] records = resource("results/" + file + ".sql.out").split("-- !query\n", -1);
        List<GoldenCase> cases = new ArrayList<>();
        for (int number = 1; number < records.length; number++) {
            String[] parts = records[number].split("\n-- !query (schema|output)\n", -1);
            String inMemory = STORAGE.matcher(parts[0]).replaceFirst("$1");
            cases.add(new GoldenCase(file, number, inMemory, parts[1], parts[2].stripTrailing()));
        }
        return cases;
    }

    /// The `key=value` pairs that hold for a whole file. Those of `--CONFIG_DIM` lines change no answer.
    static List<String> settings(String file) {
        return resource("inputs/" + file + ".sql")
                .lines()
                .filter(line -> line.startsWith("--SET "))
                .map(line -> line.substring("--SET ".length()))
                .toList();
    }

    boolean expectsError() {
        return ERROR.matcher(output).find();
    }

    /// Whether Spark gave rows, which the statements that set a file's tables up do not.
    boolean expectsRows() {
        return !expectsError() && !schema.equals("struct<>");
    }

    boolean expectsState(String sqlState) {
        Matcher state = STATE.matcher(output);
        return state.find() && state.group(1).equals(sqlState);
    }

    private static String resource(String name) {
        try (InputStream text = GoldenCase.class.getResourceAsStream("/sql-tests/" + name)) {
            return new String(Objects.requireNonNull(text, name).readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
