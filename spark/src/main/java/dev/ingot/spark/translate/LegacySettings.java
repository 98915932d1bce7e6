package dev.ingot.spark.translate;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import java.util.Map;
import java.util.Optional;
import org.apache.spark.internal.config.ConfigEntry;
import org.apache.spark.sql.internal.SQLConf;

/// Spark's settings that bring back the behaviour of its earlier versions, which Ingot does not have.
final class LegacySettings {
    private static final String PREFIX = "spark.sql.legacy.";

    private LegacySettings() {}

    /// A setting that is not at its default and may change what a function or a cast gives.
    static Optional<String> changed(SQLConf settings) {
        return asJava(settings.getAllConfs()).entrySet().stream()
                .filter(setting -> setting.getKey().startsWith(PREFIX)
                        || setting.getKey()
                                .equals(SQLConf.ICU_CASE_MAPPINGS_ENABLED().key()))
                .filter(setting -> {
                    ConfigEntry<?> entry = ConfigEntry.findEntry(setting.getKey());
                    return entry != null && !setting.getValue().equalsIgnoreCase(entry.defaultValueString());
                })
                .map(Map.Entry::getKey)
                .findFirst();
    }
}
