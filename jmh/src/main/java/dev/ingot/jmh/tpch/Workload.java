package dev.ingot.jmh.tpch;

import java.util.Locale;

/// What is measured, and where the engines find the tables.
enum Workload {
    /// Each engine loads the tables first.
    LOADED,
    /// Both read the same files on every run.
    PARQUET,
    /// Both scan the same Arrow vectors.
    ARROW,
    /// As [#LOADED], with rows shuffled and keys spread over 60 bits.
    SCRAMBLED,
    /// As [#LOADED], but each of Ingot's runs is its JVM's first sight of the query.
    FIRST_RUN,
    /// Loading itself.
    LOAD;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
