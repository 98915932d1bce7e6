package dev.ingot.formats.file;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// The names of Hive-style folders, `key=value`, in which `%XX` stands for a byte.
public final class Partitions {
    private static final String NULL = "__HIVE_DEFAULT_PARTITION__";
    private static final String RESERVED = "\"#%'*+/:<=>?[\\]^{|}\u007F";
    private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");

    private Partitions() {}

    /// The folder for a value, or for NULL. What a file system or a reader would take for something else is escaped.
    public static String folder(String key, @Nullable String value) {
        return escape(key, key.startsWith(".") || key.startsWith("_")) + "="
                + (value == null ? NULL : escape(value, value.equals(NULL) || value.equalsIgnoreCase("null")));
    }

    private static String escape(String text, boolean first) {
        StringBuilder escaped = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char symbol = text.charAt(i);
            boolean dropped = i == text.length() - 1 && (symbol == '.' || symbol == ' ');
            if (symbol < ' ' || RESERVED.indexOf(symbol) >= 0 || (i == 0 && first) || dropped) {
                escaped.append('%').append(HexFormat.of().withUpperCase().toHexDigits((byte) symbol));
            } else {
                escaped.append(symbol);
            }
        }
        return escaped.toString();
    }

    public static boolean isPartition(String folder) {
        return folder.indexOf('=') > 0;
    }

    /// The keys and values among `folders`, in their order.
    static Map<String, Optional<String>> valuesOf(List<String> folders) {
        Map<String, Optional<String>> values = new LinkedHashMap<>();
        for (String folder : folders) {
            if (isPartition(folder)) {
                String key = unescape(folder.substring(0, folder.indexOf('=')));
                String value = folder.substring(folder.indexOf('=') + 1);
                if (values.keySet().stream().anyMatch(key::equalsIgnoreCase)) {
                    throw FileErrors.damaged(
                            "the partition key " + key + " occurs twice in " + String.join("/", folders));
                }
                values.put(key, value.equals(NULL) ? Optional.empty() : Optional.of(unescape(value)));
            }
        }
        return values;
    }

    private static String unescape(String text) {
        return ESCAPES.matcher(text)
                .replaceAll(run -> Matcher.quoteReplacement(URLDecoder.decode(run.group(), StandardCharsets.UTF_8)));
    }
}
