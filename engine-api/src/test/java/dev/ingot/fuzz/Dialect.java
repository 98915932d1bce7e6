package dev.ingot.fuzz;

enum Dialect {
    SPARK,
    DUCKDB
}
