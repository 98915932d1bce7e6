package dev.ingot.spark;

import org.apache.spark.sql.ExtendedExplainGenerator;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.internal.SQLConf;

/// Adds a plan's [Coverage] to the end of what EXPLAIN prints.
public final class Explanation implements ExtendedExplainGenerator {
    /// An extension has no way to offer this but to add it to the session's setting.
    static void register(SQLConf settings) {
        String key = SQLConf.EXTENDED_EXPLAIN_PROVIDERS().key();
        String others = settings.contains(key) ? settings.getConfString(key) : "";
        String name = Explanation.class.getName();
        if (!others.contains(name)) {
            settings.setConfString(key, others.isBlank() ? name : others + "," + name);
        }
    }

    @Override
    public String title() {
        return "Ingot";
    }

    @Override
    public String generateExtendedInfo(SparkPlan plan) {
        return IngotExtensions.isEnabled(plan.conf())
                ? Coverage.of(plan).toString()
                : "Ingot is switched off by " + IngotExtensions.ENABLED + ".";
    }
}
