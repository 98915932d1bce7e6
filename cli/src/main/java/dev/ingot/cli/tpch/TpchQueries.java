package dev.ingot.cli.tpch;

import dev.ingot.cli.workload.Resources;

/// The 22 queries in Spark's own text, which the build unpacks from Spark's test jar.
public final class TpchQueries {
    public static final int COUNT = 22;

    private TpchQueries() {}

    /// The text of a query, numbered from 1.
    public static String text(int number) {
        return Resources.text("/tpch/q" + number + ".sql");
    }
}
