package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/// Writes random values of every type in every format, and has Ingot and DuckDB read them.
class RoundTripTest extends FileFixture {
    private static final int ROWS = 80;
    private static final List<String> PIECES =
            List.of("a", " ", ",", "\"", "\\n", "\\r", "\\t", "\\\\", "é", "😀", "=1", "#", ";", "007", "null");

    private final SplittableRandom random = new SplittableRandom(6);

    /// For each type, a maker of literals that cast to it.
    private Map<String, Supplier<String>> flatTypes() {
        Map<String, Supplier<String>> types = new LinkedHashMap<>();
        types.put(
                "STRING",
                () -> text(random.ints(random.nextInt(9), 0, PIECES.size())
                        .mapToObj(PIECES::get)
                        .collect(Collectors.joining())));
        types.put("BOOLEAN", () -> text(random.nextBoolean()));
        types.put("TINYINT", () -> text((byte) random.nextInt()));
        types.put("SMALLINT", () -> text((short) random.nextInt()));
        types.put("INT", () -> text(random.nextInt()));
        types.put(
                "BIGINT",
                () -> text(random.nextInt(20) == 0 ? Long.MIN_VALUE : random.nextLong() >> random.nextInt(64)));
        types.put("FLOAT", () -> text(Float.intBitsToFloat(random.nextInt())));
        types.put(
                "DOUBLE",
                () -> text(
                        switch (random.nextInt(4)) {
                            case 0 -> Double.longBitsToDouble(random.nextLong());
                            case 1 ->
                                List.of(Double.NaN, Double.NEGATIVE_INFINITY, Double.MIN_VALUE, 0.001, 1e7)
                                        .get(random.nextInt(5));
                            default -> random.nextInt() / Math.pow(10, random.nextInt(12));
                        }));
        types.put("DECIMAL(18,11)", () -> text(BigDecimal.valueOf(random.nextLong() >> random.nextInt(5, 64), 11)));
        types.put(
                "DECIMAL(38,2)",
                () -> text(BigDecimal.valueOf(random.nextLong(), 2)
                        .multiply(BigDecimal.valueOf(random.nextLong() >> random.nextInt(8, 64)))));
        types.put("DATE", () -> text(LocalDate.ofEpochDay(random.nextInt(-100_000, 2_000_000))));
        return types;
    }

    private Map<String, Supplier<String>> allTypes() {
        Map<String, Supplier<String>> types = flatTypes();
        Supplier<String> string = types.get("STRING");
        Supplier<String> time = () -> text(LocalDateTime.ofEpochSecond(
                random.nextLong(-5_000_000_000L, 9_000_000_000L),
                random.nextInt(2) * random.nextInt(1_000_000) * 1000,
                ZoneOffset.UTC));
        types.put(
                "BINARY",
                () -> "X'" + HexFormat.of().toHexDigits(random.nextLong()).substring(2 * random.nextInt(9)) + "'");
        types.put("TIMESTAMP", time);
        types.put("TIMESTAMP_NTZ", time);
        types.put("INTERVAL YEAR TO MONTH", () -> text(random.nextInt(-999, 999) + "-" + random.nextInt(12)));
        types.put(
                "INTERVAL DAY TO SECOND",
                () -> text(random.nextInt(-999, 999) + " 01:02:03." + random.nextInt(1_000_000)));
        types.put("ARRAY<STRING>", () -> random.nextInt(5) == 0 ? "array()" : "array(" + string.get() + ", NULL)");
        types.put("MAP<STRING, ARRAY<INT>>", () -> "map(" + string.get() + ", array(" + random.nextInt(9) + "))");
        types.put(
                "STRUCT<t: TIMESTAMP, d: DOUBLE>",
                () -> "named_struct('t', " + time.get() + ", 'd', " + random.nextDouble() + "D)");
        return types;
    }

    private static String text(Object value) {
        return "'" + value + "'";
    }

    /// Makes the table `t`, whose last row is all NULL, and gives its columns.
    private String create(Map<String, Supplier<String>> types) {
        List<String> names = List.copyOf(types.keySet());
        String schema = names.stream()
                .map(type -> "c" + names.indexOf(type) + " " + type)
                .collect(Collectors.joining(", "));
        String values = IntStream.rangeClosed(1, ROWS)
                .mapToObj(row -> names.stream()
                        .map(type -> "CAST("
                                + (row == ROWS || random.nextInt(8) == 0
                                        ? "NULL"
                                        : types.get(type).get()) + " AS " + type + ")")
                        .collect(Collectors.joining(", ", "(", ")")))
                .collect(Collectors.joining(", "));
        session.execute("CREATE OR REPLACE TABLE t (" + schema + ")");
        session.execute("INSERT INTO t VALUES " + values);
        return schema;
    }

    private void copy(String name, String options) {
        assertThat(rows("COPY t TO " + at(name) + " (OVERWRITE" + options + ")"))
                .containsExactly(ROWS + "\t0");
    }

    @Test
    void everyTypeSurvivesEveryFormat() {
        session.execute("SET time_zone = 'America/St_Johns'");
        String schema = " WITH (schema '" + create(allTypes()) + "')";
        List<String> expected = table("t");
        for (String name : List.of("a.parquet", "a.arrow", "a.arrows")) {
            copy(name, "");
            assertThat(table(at(name))).as(name).isEqualTo(expected);
        }
        Map<String, String> texts = Map.of(
                "a.csv",
                ", escape_formulas false",
                "a.tsv.gz",
                ", escape_formulas false",
                "a.jsonl.gz",
                ", ignoreNullFields",
                "a.json",
                ", ARRAY");
        texts.forEach((name, options) -> {
            copy(name, options);
            assertThat(table(at(name) + schema)).as(name).isEqualTo(expected);
        });
    }

    @Test
    void aLoneColumnKeepsItsNullsAndItsInferredType() {
        for (String type : List.of("STRING", "BOOLEAN", "BIGINT", "DOUBLE", "DATE")) {
            create(Map.of(type, flatTypes().get(type)));
            copy("a.csv", ", escape_formulas false");
            copy("a.json", "");
            assertThat(table(at("a.csv"))).isEqualTo(table("t"));
            assertThat(table(at("a.json"))).isEqualTo(table("t"));
        }
    }

    @Test
    void aRowOfNullStringsIsNotAnEmptyRow() {
        String query = "SELECT * FROM VALUES (NULL, NULL), ('', NULL), ('', ''), ('x', 'y'), (NULL, NULL) AS t (a, b)";
        rows("COPY (" + query + ") TO " + at("a.csv"));
        assertThat(rows("SELECT * FROM " + at("a.csv"))).isEqualTo(rows(query));
    }

    @Test
    void duckDbReadsTheSameValuesFromText() throws SQLException {
        Map<String, Supplier<String>> types = allTypes();
        create(types);
        List<String> names = List.copyOf(types.keySet());
        copy("a.csv", ", escape_formulas false");
        copy("a.json", "");
        copy("a.parquet", "");

        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                java.sql.Statement duckDb = connection.createStatement()) {
            String texts = names.stream()
                    .map(type -> "c" + names.indexOf(type) + ": 'VARCHAR'")
                    .collect(Collectors.joining(", ", "columns = {", "})"));
            String csv = "read_csv(" + at("a.csv")
                    + ", header = true, auto_detect = false, allow_quoted_nulls = false, " + texts;
            String json = "read_json_objects(" + at("a.json") + ")";
            for (String type : names) {
                String column = "c" + names.indexOf(type);
                // DuckDB has no reader for Spark's intervals, and gets their text.
                List<String> expected = type.startsWith("INTERVAL")
                        ? rows("SELECT CAST(" + column + " AS STRING) FROM t")
                        : Results.lines(duckDb, "SELECT CAST(" + column + " AS VARCHAR) FROM " + at("a.parquet"));
                // DuckDB takes JSON's numbers through doubles, so a decimal is cut out of the record's text.
                String member = type.startsWith("DECIMAL")
                        ? "nullif(regexp_extract(json::VARCHAR, '\"" + column + "\":([-0-9.E]+)', 1), '')"
                        : "(json ->> '" + column + "')";
                String cell = type.equals("STRING") || type.equals("BINARY") ? column : "nullif(" + column + ", '')";
                assertThat(Results.lines(
                                duckDb, "SELECT CAST(" + inDuckDb(type, cell, "unhex") + " AS VARCHAR) FROM " + csv))
                        .as("CSV, " + type)
                        .isEqualTo(expected);
                assertThat(Results.lines(
                                duckDb,
                                "SELECT CAST(" + inDuckDb(type, member, "from_base64") + " AS VARCHAR) FROM " + json))
                        .as("JSON, " + type)
                        .isEqualTo(expected);
            }
        }
    }

    /// How DuckDB turns a value's text into what it reads from Parquet, which is tested against the values themselves.
    private static String inDuckDb(String type, String text, String binaryDecoder) {
        return switch (type) {
            case "BINARY" -> binaryDecoder + "(" + text + ")";
            case "TIMESTAMP" -> text + "::TIMESTAMPTZ";
            case "TIMESTAMP_NTZ" -> text + "::TIMESTAMP";
            case "ARRAY<STRING>" -> text + "::JSON::VARCHAR[]";
            case "MAP<STRING, ARRAY<INT>>" -> text + "::JSON::MAP(VARCHAR, INT[])";
            case "STRUCT<t: TIMESTAMP, d: DOUBLE>" -> text + "::JSON::STRUCT(t TIMESTAMPTZ, d DOUBLE)";
            default -> type.startsWith("INTERVAL") ? text : text + "::" + type;
        };
    }
}
