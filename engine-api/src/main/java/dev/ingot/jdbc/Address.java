package dev.ingot.jdbc;

import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// What a URL and its properties ask for.
///
/// @param catalog the name of a shared catalog; null for a private one
record Address(String url, @Nullable String catalog, Map<String, String> settings) {
    static final String PREFIX = "jdbc:ingot:";

    private static final Pattern URL = Pattern.compile(PREFIX + "(?:mem:([\\w.-]+))?(?:\\?(.+))?");

    static Address parse(String url, @Nullable Properties properties) throws SQLException {
        Matcher parts = URL.matcher(url);
        if (!parts.matches()) {
            throw SqlExceptions.unsupported(
                    "Ingot has no database file, so \"" + url + "\" would keep nothing: connect to " + PREFIX
                            + ", or to " + PREFIX + "mem:name to share tables in memory");
        }
        Map<String, String> settings = new LinkedHashMap<>();
        if (properties != null) {
            properties.stringPropertyNames().forEach(key -> settings.put(key, properties.getProperty(key)));
            // Values that were put as numbers or booleans are not among the string properties.
            properties.forEach((key, value) -> settings.put(key.toString(), value.toString()));
        }
        if (parts.group(2) != null) {
            for (String setting : parts.group(2).split("&", -1)) {
                String[] pair = setting.split("=", 2);
                if (pair.length < 2) {
                    throw SqlExceptions.invalidArgument("\"" + setting + "\" in the URL is not key=value");
                }
                settings.put(pair[0], pair[1]);
            }
        }
        // Tools send these whether or not the user gave any.
        settings.keySet().removeAll(Set.of("user", "password"));
        return new Address(url, parts.group(1), settings);
    }
}
