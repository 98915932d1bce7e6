package dev.ingot.formats.text;

import dev.ingot.formats.file.FileOptions;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// The options `dateFormat` and `timestampFormat`.
///
/// @param dayFirst whether they have the day before the month, which also settles dates that they do not match
public record DatePatterns(List<DateTimeFormatter> formatters, Optional<Boolean> dayFirst) {
    public static final DatePatterns NONE = new DatePatterns(List.of(), Optional.empty());

    public static DatePatterns of(FileOptions options) {
        List<DateTimeFormatter> formatters = new ArrayList<>();
        Optional<Boolean> dayFirst = Optional.empty();
        for (String option : List.of("dateFormat", "timestampFormat")) {
            String pattern = options.text(option).orElse(null);
            if (pattern != null) {
                formatters.add(compile(option, pattern));
                if (dayFirst.isEmpty() && !pattern.startsWith("y")) {
                    dayFirst = Optional.of(pattern.indexOf('d') < pattern.indexOf('M'));
                }
            }
        }
        return new DatePatterns(formatters, dayFirst);
    }

    /// The patterns for printing, by type.
    public static Map<DataType, String> forWriting(FileOptions options) {
        Map<DataType, String> patterns = new HashMap<>();
        options.text("dateFormat").ifPresent(pattern -> patterns.put(Primitive.DATE, pattern));
        options.text("timestampFormat").ifPresent(pattern -> patterns.put(Primitive.TIMESTAMP, pattern));
        options.text("timestampNTZFormat").ifPresent(pattern -> patterns.put(Primitive.TIMESTAMP_NTZ, pattern));
        return patterns;
    }

    private static DateTimeFormatter compile(String option, String pattern) {
        try {
            return new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(pattern)
                    .parseDefaulting(ChronoField.ERA, 1)
                    .toFormatter(Locale.US)
                    .withResolverStyle(ResolverStyle.STRICT);
        } catch (IllegalArgumentException invalid) {
            throw FileOptions.invalid(option, pattern, "a pattern such as dd/MM/yyyy");
        }
    }

    /// What the first pattern that matches makes of the text.
    @Nullable
    TemporalAccessor parse(String text) {
        for (DateTimeFormatter formatter : formatters) {
            ParsePosition position = new ParsePosition(0);
            if (formatter.parseUnresolved(text, position) != null && position.getIndex() == text.length()) {
                try {
                    return formatter.parse(text);
                } catch (DateTimeException noSuchDate) {
                    return null;
                }
            }
        }
        return null;
    }
}
