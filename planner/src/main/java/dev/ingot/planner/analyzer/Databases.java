package dev.ingot.planner.analyzer;

import java.util.List;

/// There is one database, which goes by Spark's names for its first.
public final class Databases {
    public static final String DEFAULT = "default";

    static final String CATALOG = "spark_catalog";

    static final String FULL_NAME = CATALOG + "." + DEFAULT;

    private Databases() {}

    /// Whether the parts before a table's name are none, or name the database.
    public static boolean isDefault(List<String> parts) {
        return parts.isEmpty()
                || (parts.getLast().equalsIgnoreCase(DEFAULT)
                        && (parts.size() == 1
                                || (parts.size() == 2 && parts.getFirst().equalsIgnoreCase(CATALOG))));
    }
}
