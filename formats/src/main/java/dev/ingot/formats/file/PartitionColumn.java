package dev.ingot.formats.file;

import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// A column whose values are in the names of folders.
///
/// @param values a constant for each file
record PartitionColumn(Column column, List<@Nullable Object> values) {
    /// No leading zero and no plus sign, which mark a code.
    private static final String WHOLE = "(0|-?[1-9][0-9]*)";

    private static final String DAY = "[0-9]{4}-[0-9]{2}-[0-9]{2}";

    /// A type, the texts that may be of it, and their constants. The conversion fails for those that are not.
    private record Reading(DataType type, Pattern form, Function<String, Object> constant) {
        Reading(DataType type, String form, Function<String, Object> constant) {
            this(type, Pattern.compile(form), constant);
        }

        boolean fits(String text) {
            try {
                return form.matcher(text).matches() && constant.apply(text) != null;
            } catch (NumberFormatException | DateTimeException outOfRange) {
                return false;
            }
        }
    }

    /// The keys of all files. One that a file's path lacks is NULL there.
    static List<PartitionColumn> of(List<ListedFile> files, ZoneId zone) {
        List<String> keys = new ArrayList<>();
        Map<String, @Nullable String[]> texts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (int file = 0; file < files.size(); file++) {
            for (var entry : Partitions.valuesOf(files.get(file).folders()).entrySet()) {
                if (!texts.containsKey(entry.getKey())) {
                    keys.add(entry.getKey());
                }
                texts.computeIfAbsent(entry.getKey(), _ -> new String[files.size()])[file] =
                        entry.getValue().orElse(null);
            }
        }
        return keys.stream()
                .map(key -> typed(key, Arrays.asList(texts.get(key)), zone))
                .toList();
    }

    /// Takes the first type that holds every value.
    private static PartitionColumn typed(String key, List<@Nullable String> texts, ZoneId zone) {
        List<String> distinct =
                texts.stream().filter(Objects::nonNull).distinct().toList();
        Reading reading = readings(zone).stream()
                .filter(candidate -> !distinct.isEmpty() && distinct.stream().allMatch(candidate::fits))
                .findFirst()
                .orElseGet(() -> new Reading(Primitive.STRING, "", text -> text));
        List<@Nullable Object> values = new ArrayList<>();
        for (String text : texts) {
            values.add(text == null ? null : reading.constant().apply(text));
        }
        return new PartitionColumn(new Column(key, reading.type()), values);
    }

    private static List<Reading> readings(ZoneId zone) {
        return List.of(
                new Reading(Primitive.INT, WHOLE, Integer::valueOf),
                new Reading(Primitive.BIGINT, WHOLE, Long::valueOf),
                new Reading(new DecimalType(DecimalType.MAX_PRECISION, 0), "0|-?[1-9][0-9]{0,37}", BigDecimal::new),
                new Reading(
                        Primitive.DOUBLE,
                        "-?(0|[1-9][0-9]{0,14})(\\.[0-9]{1,20}([eE][-+]?[0-9]{1,2})?)?",
                        Double::valueOf),
                new Reading(
                        Primitive.DATE, DAY, text -> (int) LocalDate.parse(text).toEpochDay()),
                new Reading(Primitive.TIMESTAMP, DAY + " [0-9:]{8}(\\.[0-9]{1,6})?", text -> micros(text, zone)));
    }

    private static long micros(String text, ZoneId zone) {
        Instant instant =
                LocalDateTime.parse(text.replace(' ', 'T')).atZone(zone).toInstant();
        return ChronoUnit.MICROS.between(Instant.EPOCH, instant);
    }
}
