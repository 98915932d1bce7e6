package dev.ingot.formats.parquet;

import dev.ingot.runtime.type.Range;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Whether a file counts old days in the Julian calendar, as Spark did before version 3 and still does on request.
///
/// @param julian for dates, and timestamps stored as INT64
record Calendars(boolean julian, boolean julianInt96) {
    private static final Range DAYS = new Range(LocalDate.of(1582, 10, 15).toEpochDay(), Integer.MAX_VALUE);

    /// Before 1900 the two calendars' time zones differ too.
    private static final Range MICROSECONDS =
            new Range(Instant.parse("1900-01-01T00:00:00Z").toEpochMilli() * 1000, Long.MAX_VALUE);

    static Calendars of(Map<String, String> properties) {
        String version = properties.get("org.apache.spark.version");
        return new Calendars(
                properties.containsKey("org.apache.spark.legacyDateTime")
                        || (version != null && version.compareTo("3.0") < 0),
                properties.containsKey("org.apache.spark.legacyINT96")
                        || (version != null && version.compareTo("3.1") < 0));
    }

    /// The dates or timestamps that mean the same in the file as in SQL, or null if all do.
    @Nullable
    Range unambiguous(PhysicalType physical) {
        if (!(physical == PhysicalType.INT96 ? julianInt96 : julian)) {
            return null;
        }
        return physical == PhysicalType.INT32 ? DAYS : MICROSECONDS;
    }
}
