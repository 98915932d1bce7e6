package dev.ingot.jmh.keys;

import dev.ingot.jmh.race.Dataset;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/// A type of key, and the tables and queries that use it. `facts` has each key equally often, and `dimension` has each
/// once; both are in random order.
enum KeyType {
    /// 63 random bits.
    BIGINT("a", "(hash(n, 1) >> 1)::BIGINT AS a"),
    /// A BIGINT and an INT, which do not fit one word together. Eight keys share each value of the first.
    PAIR("a, b", "(hash(n // 8, 1) >> 1)::BIGINT AS a, (hash(n, 2) >> 33)::INTEGER AS b"),
    /// From 10 to 24 hexadecimal digits.
    STRING("a", "left(md5(n::VARCHAR), 10 + n % 15) AS a");

    private static final List<String> TABLES = List.of("facts", "dimension");

    private final String columns;
    private final String fromNumber;

    /// Takes DuckDB's expressions for the key whose number is `n`.
    KeyType(String columns, String fromNumber) {
        this.columns = columns;
        this.fromNumber = fromNumber;
    }

    Dataset dataset(Path root, long rows, long distinct) {
        Dataset dataset = new Dataset(root.resolve("keys-%s-%s-%s".formatted(this, rows, distinct)), TABLES);
        dataset.writeOnce("facts", _ -> {}, select(rows, distinct, 3));
        dataset.writeOnce("dimension", _ -> {}, select(distinct, distinct, 4));
        return dataset;
    }

    private String select(long rows, long distinct, int seed) {
        return "SELECT %s, (hash(id, %s) %% 1000)::INTEGER AS amount FROM (SELECT id, id %% %s AS n FROM range(%s) t(id) ORDER BY hash(id + %s))"
                .formatted(fromNumber, seed, distinct, rows, seed * rows);
    }

    /// The outer aggregate depends on every group's sum and count, and makes the result one row.
    String grouping() {
        return "SELECT count(*), max(total), sum(total * size) FROM (SELECT sum(amount) AS total, count(*) AS size FROM facts GROUP BY "
                + columns + ") totals";
    }

    /// The sum reads both sides of each match, so neither can be aggregated first.
    String join() {
        return "SELECT count(*), sum(f.amount * d.amount) FROM facts f JOIN dimension d USING (" + columns + ")";
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
