package dev.ingot.jmh.sweep;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;

/// A kind of value, and the table `t` of such values that each engine makes for itself.
///
/// | Column | Holds |
/// | --- | --- |
/// | `x`, `y` | Random values. Numbers are positive, and small enough to multiply |
/// | `id` | The row's number |
/// | `n` | An INT from 1 to 10 |
/// | `few`, `many` | Keys of 101 groups, and of a group for every 10 rows |
enum Sample {
    BOOLEAN("# % 2 = 0"),
    TINYINT("CAST(# % 11 + 1 AS TINYINT)"),
    SMALLINT("CAST(# % 180 + 1 AS SMALLINT)"),
    INT("CAST(# % 46000 + 1 AS INT)"),
    BIGINT("# + 1"),
    FLOAT("CAST((# % 1000000 + 1) / 1048576 AS FLOAT)"),
    DOUBLE("(# + 1) / 2147483649"),
    DECIMAL("CAST(CAST(# + 1 AS DECIMAL(10, 0)) * 0.01 AS DECIMAL(15, 2))"),
    WIDE_DECIMAL("CAST(CAST(# + 1 AS DECIMAL(20, 0)) * 12345678.9012 AS DECIMAL(28, 4))"),
    STRING("'Item ' || # % 1000 || ' of the Batch,' || #"),
    /// A string with few different values, which both engines can keep as a dictionary.
    LABEL("'Item ' || # % 100 || ' of the Batch,'"),
    BINARY("CAST('bytes of ' || # AS BINARY)"),
    DATE("DATE '1995-01-01' + CAST(# % 12000 AS INT)"),
    TIMESTAMP("timestamp_millis(# * 500 + 600000000000)", "epoch_ms(# * 500 + 600000000000)"),
    TIMESTAMP_NTZ(
            "CAST(timestamp_millis(# * 500 + 600000000000) AS TIMESTAMP_NTZ)", "epoch_ms(# * 500 + 600000000000)"),
    INTERVAL("make_dt_interval(0, 0, 0, # % 86399 + 1)", "to_seconds(# % 86399 + 1)"),
    ARRAY("array(# % 100, # % 13, # % 7, # % 1000, # % 11)", "[# % 100, # % 13, # % 7, # % 1000, # % 11]"),
    MAP("map(1, # % 100, 2, # % 13, 3 + # % 7, #)", "MAP {1: # % 100, 2: # % 13, 3 + # % 7: #}"),
    STRUCT("named_struct('a', # % 1000, 'b', 'n' || # % 97)", "{'a': # % 1000, 'b': 'n' || # % 97}"),
    DIGITS("CAST(# + 1000000000 AS STRING)"),
    TIME_TEXT("CAST(timestamp_seconds(# % 1000000000) AS STRING)", "CAST(epoch_ms(# % 1000000000 * 1000) AS STRING)"),
    URL("'https://host' || # % 1000 || '.example.com/a%20b/' || # || '?q=' || # % 97 || '&lang=en'"),
    JSON("'{\"a\":' || # || ',\"b\":\"n' || # % 97 || '\",\"c\":[1,2,' || # % 13 || ']}'");

    private final String ingot;
    private final String duckDb;

    Sample(String both) {
        this(both, both);
    }

    /// Takes each dialect's expression of `#`, a random BIGINT of 31 bits.
    Sample(String ingot, String duckDb) {
        this.ingot = ingot;
        this.duckDb = duckDb;
    }

    /// The samples that a type's name, or that of a class of types, stands for. There are none for an unknown one.
    static List<Sample> named(String name) {
        return switch (name) {
            case "INTEGRAL" -> from(TINYINT, BIGINT);
            case "NUMERIC", "number" -> from(TINYINT, WIDE_DECIMAL);
            case "ANY", "T" -> from(BOOLEAN, INTERVAL);
            case "STRING" -> List.of(STRING, LABEL);
            default ->
                Arrays.stream(values())
                        .filter(sample -> sample.name().equals(name))
                        .toList();
        };
    }

    private static List<Sample> from(Sample first, Sample last) {
        return List.copyOf(EnumSet.range(first, last));
    }

    String ingotTable(long rows, boolean nulls) {
        return table(ingot, rows, nulls);
    }

    String duckDbTable(long rows, boolean nulls) {
        return table(duckDb, rows, nulls);
    }

    /// The engines share no hash function, so the random numbers are squares modulo a prime.
    private static String table(String value, long rows, boolean nulls) {
        String column = nulls ? "CASE WHEN c % 10 <> @ THEN " + value + " END" : value;
        return """
                CREATE OR REPLACE TABLE t AS
                SELECT id, %s AS x, %s AS y, CAST(a %% 10 + 1 AS INT) AS n, c %% 101 AS few, c %% %s AS many
                FROM (SELECT *, (b * b + id) %% 2147483647 AS c
                    FROM (SELECT *, (a * a + id) %% 2147483647 AS b
                        FROM (SELECT id, (s * s + id) %% 2147483647 AS a
                            FROM (SELECT id, (id * 48271 + 1234567) %% 2147483647 AS s FROM range(%s) r(id)))))""".formatted(
                        column.replace("#", "b").replace("@", "0"),
                        column.replace("#", "a").replace("@", "1"),
                        rows / 10 + 1,
                        rows);
    }
}
