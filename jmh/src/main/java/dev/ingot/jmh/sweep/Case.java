package dev.ingot.jmh.sweep;

import java.util.Optional;

/// One thing to time: a query of the sample's table `t` that gives a column `v`.
///
/// @param duckDbQuery empty if DuckDB has nothing like it
/// @param comparable false if the engines may rightly give different values, as for sketches and random numbers
record Case(Part part, Sample sample, String name, String query, Optional<String> duckDbQuery, boolean comparable) {
    /// Cheap aggregates that need every value of `v`, so that no rows are fetched and the answers can be compared.
    record Checksum(String ingot, String duckDb) {
        Checksum(String both) {
            this(both, both);
        }
    }

    /// @param type that of `v` in Ingot
    Checksum checksum(String type) {
        Checksum exact = switch (type.split("[<( ]", -1)[0]) {
            case "BOOLEAN" -> new Checksum("count_if(v)");
            case "TINYINT", "SMALLINT", "INT" -> new Checksum("sum(v)");
            case "BIGINT", "FLOAT", "DOUBLE", "DECIMAL", "STRING" -> new Checksum("max(v)");
            case "DATE", "TIMESTAMP", "TIMESTAMP_NTZ" -> new Checksum("CAST(max(v) AS STRING)");
            case "BINARY" -> new Checksum("hex(max(v))");
            case "INTERVAL" -> new Checksum("max(v) IS NULL");
            case "ARRAY" -> new Checksum("sum(size(v))", "sum(len(v))");
            case "MAP" -> new Checksum("sum(cardinality(v))");
            default -> new Checksum("count(v)");
        };
        return comparable ? exact : new Checksum("(" + exact.ingot() + ") IS NULL", "(" + exact.duckDb() + ") IS NULL");
    }
}
