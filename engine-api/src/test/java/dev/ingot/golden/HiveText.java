package dev.ingot.golden;

import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.DurationVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.IntervalYearVector;
import org.apache.arrow.vector.TimeStampMicroTZVector;
import org.apache.arrow.vector.TimeStampMicroVector;
import org.apache.arrow.vector.ValueVector;
import org.apache.arrow.vector.VarBinaryVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.MapVector;
import org.apache.arrow.vector.complex.StructVector;

/// Prints values as Spark's test runner does, which is Hive's way.
final class HiveText {
    static final ZoneId ZONE = ZoneId.of("America/Los_Angeles");

    private static final DateTimeFormatter TIMESTAMP = new DateTimeFormatterBuilder()
            .appendPattern("uuuu-MM-dd HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .toFormatter(Locale.ROOT);

    private HiveText() {}

    static String cell(ValueVector vector, int row, String type) {
        if (vector instanceof DurationVector micros && !micros.isNull(row) && !type.endsWith("SECOND")) {
            // An interval shows nothing past its last field.
            return dayTime(duration(micros, row)
                    .truncatedTo(ChronoUnit.valueOf(type.substring(type.lastIndexOf(' ') + 1) + "S")));
        }
        return vector.isNull(row) ? "NULL" : text(vector, row, "");
    }

    private static String element(ValueVector vector, int row) {
        return vector.isNull(row) ? "null" : text(vector, row, "\"");
    }

    private static String text(ValueVector vector, int row, String quote) {
        return switch (vector) {
            case MapVector maps -> {
                List<FieldVector> entry = maps.getDataVector().getChildrenFromFields();
                yield positions(maps, row)
                        .mapToObj(at -> element(entry.get(0), at) + ":" + element(entry.get(1), at))
                        .sorted()
                        .collect(Collectors.joining(",", "{", "}"));
            }
            case ListVector lists ->
                positions(lists, row)
                        .mapToObj(at -> element(lists.getDataVector(), at))
                        .collect(Collectors.joining(",", "[", "]"));
            case StructVector structs ->
                structs.getChildrenFromFields().stream()
                        .map(field -> "\"" + field.getName() + "\":" + element(field, row))
                        .collect(Collectors.joining(",", "{", "}"));
            case VarCharVector strings -> quote + new String(strings.get(row), StandardCharsets.UTF_8) + quote;
            case VarBinaryVector bytes -> new String(bytes.get(row), StandardCharsets.UTF_8);
            case DecimalVector decimals -> decimals.getObject(row).toPlainString();
            case DateDayVector days -> LocalDate.ofEpochDay(days.get(row)).toString();
            case TimeStampMicroTZVector instants -> timestamp(instants.get(row), ZONE);
            case TimeStampMicroVector local -> timestamp(local.get(row), ZoneOffset.UTC);
            case IntervalYearVector months -> yearMonth(months.get(row));
            case DurationVector micros -> dayTime(duration(micros, row));
            default -> vector.getObject(row).toString();
        };
    }

    private static IntStream positions(ListVector lists, int row) {
        return IntStream.range(lists.getElementStartIndex(row), lists.getElementEndIndex(row));
    }

    private static String timestamp(long micros, ZoneId zone) {
        return TIMESTAMP.format(Instant.EPOCH.plus(micros, ChronoUnit.MICROS).atZone(zone));
    }

    private static Duration duration(DurationVector micros, int row) {
        return Duration.of(DurationVector.get(micros.getDataBuffer(), row), ChronoUnit.MICROS);
    }

    private static String yearMonth(long months) {
        return (months < 0 ? "-" : "") + Math.abs(months / 12) + "-" + Math.abs(months % 12);
    }

    private static String dayTime(Duration interval) {
        Duration size = interval.abs();
        return String.format(
                Locale.ROOT,
                "%s%d %02d:%02d:%02d.%09d",
                interval.isNegative() ? "-" : "",
                size.toDays(),
                size.toHoursPart(),
                size.toMinutesPart(),
                size.toSecondsPart(),
                size.toNanosPart());
    }
}
