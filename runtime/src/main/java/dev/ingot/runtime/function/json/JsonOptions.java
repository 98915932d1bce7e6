package dev.ingot.runtime.function.json;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.SessionZone;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/// Spark's options for turning values into JSON and back.
///
/// @param failFast whether text that does not fit its type is an error, and not NULL
/// @param plainDecimals whether even the smallest decimals are written without an exponent
/// @param patterns those that the user gave for dates and timestamps, by type
public record JsonOptions(
        SessionZone zone,
        boolean failFast,
        boolean skipsNullFields,
        boolean plainDecimals,
        Map<DataType, String> patterns) {
    /// Reads options whose names are in any case.
    ///
    /// @throws QueryException for an option that would be ignored
    public static JsonOptions of(Map<String, String> options, ZoneId sessionZone) {
        SessionZone zone = new SessionZone(sessionZone);
        boolean failFast = false;
        boolean skipsNullFields = true;
        Map<DataType, String> patterns = new HashMap<>();
        for (Map.Entry<String, String> option : options.entrySet()) {
            String value = option.getValue();
            switch (option.getKey().toLowerCase(Locale.ROOT)) {
                case "timezone" -> zone = SessionZone.named(value);
                case "dateformat" -> patterns.put(Primitive.DATE, value);
                case "timestampformat" -> patterns.put(Primitive.TIMESTAMP, value);
                case "timestampntzformat" -> patterns.put(Primitive.TIMESTAMP_NTZ, value);
                case "mode" -> failFast = isFirst(option, "failfast", "permissive");
                case "ignorenullfields" -> skipsNullFields = isFirst(option, "true", "false");
                default -> throw QueryException.unsupported("the JSON option " + Errors.quote(option.getKey()));
            }
        }
        return new JsonOptions(zone, failFast, skipsNullFields, false, Map.copyOf(patterns));
    }

    private static boolean isFirst(Map.Entry<String, String> option, String first, String second) {
        if (!option.getValue().equalsIgnoreCase(first) && !option.getValue().equalsIgnoreCase(second)) {
            throw Errors.invalidArgument("the option " + option.getKey() + " is " + first + " or " + second + ", not "
                    + Errors.quote(option.getValue()));
        }
        return option.getValue().equalsIgnoreCase(first);
    }

    SessionZone zoneOf(DataType type) {
        return type == Primitive.TIMESTAMP ? zone : SessionZone.UTC;
    }
}
