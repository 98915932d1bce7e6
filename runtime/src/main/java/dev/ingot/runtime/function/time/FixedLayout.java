package dev.ingot.runtime.function.time;

import dev.ingot.runtime.function.TextBuffer;
import dev.ingot.runtime.function.cast.DigitWords;
import dev.ingot.runtime.memory.Memory;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// A pattern of `yyyy`, `MM`, `dd`, `HH`, `mm`, `ss` and literal text, in which each field has a fixed place. Its text
/// is copied or checked a word at a time, with no branch that depends on a value.
final class FixedLayout {
    static final long DECLINED = Long.MIN_VALUE;

    private static final List<String> FIELDS = List.of("yyyy", "MM", "dd", "HH", "mm", "ss");
    private static final int ABSENT = -1;

    /// The text of each number below a hundred.
    private static final short[] PAIRS = new short[100];

    static {
        for (int value = 0; value < PAIRS.length; value++) {
            PAIRS[value] = (short) (('0' + value / 10) | ('0' + value % 10) << Byte.SIZE);
        }
    }

    private final int length;

    /// The text with a `0` for each digit.
    private final long[] template;

    /// All bits of the bytes that are not digits.
    private final long[] literals;

    private final int yearAt;
    private final int monthAt;
    private final int dayAt;
    private final int hourAt;
    private final int minuteAt;
    private final int secondAt;

    private FixedLayout(List<PatternPart> parts) {
        int[] places = new int[FIELDS.size()];
        Arrays.fill(places, ABSENT);
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        ByteArrayOutputStream mask = new ByteArrayOutputStream();
        for (PatternPart part : parts) {
            boolean literal = part.letter() == PatternPart.LITERAL;
            if (!literal) {
                places[FIELDS.indexOf(part.text())] = text.size();
            }
            for (byte symbol : part.text().getBytes(StandardCharsets.UTF_8)) {
                text.write(literal ? symbol : '0');
                mask.write(literal ? -1 : 0);
            }
        }
        length = text.size();
        template = words(text.toByteArray());
        literals = words(mask.toByteArray());
        yearAt = places[0];
        monthAt = places[1];
        dayAt = places[2];
        hourAt = places[3];
        minuteAt = places[4];
        secondAt = places[5];
    }

    /// Null if some part is of another kind, or a field occurs twice.
    static @Nullable FixedLayout of(List<PatternPart> parts) {
        List<String> fields = parts.stream()
                .filter(part -> part.letter() != PatternPart.LITERAL)
                .map(PatternPart::text)
                .toList();
        return FIELDS.containsAll(fields) && Set.copyOf(fields).size() == fields.size() ? new FixedLayout(parts) : null;
    }

    private static long[] words(byte[] bytes) {
        long[] words = new long[Math.ceilDiv(bytes.length, Long.BYTES)];
        for (int at = 0; at < bytes.length; at++) {
            words[at / Long.BYTES] |= Byte.toUnsignedLong(bytes[at]) << (Byte.SIZE * at);
        }
        return words;
    }

    /// Appends a local time whose year has at most four digits.
    void print(TextBuffer text, int year, int day, int second) {
        long target = text.reserve(Long.BYTES * template.length);
        for (int word = 0; word < template.length; word++) {
            Memory.putLong(target + (long) Long.BYTES * word, template[word]);
        }
        if (yearAt != ABSENT) {
            put(target, yearAt, year / 100);
            put(target, yearAt + 2, year % 100);
        }
        put(target, monthAt, Civil.month(day));
        put(target, dayAt, Civil.dayOfMonth(day));
        put(target, hourAt, second / 3600);
        put(target, minuteAt, second / 60 % 60);
        put(target, secondAt, second % 60);
        text.advanceTo(target + length);
    }

    private static void put(long target, int place, int value) {
        if (place != ABSENT) {
            Memory.putShort(target + place, PAIRS[value]);
        }
    }

    /// The local time that the text spells in just this layout, or [#DECLINED].
    long parse(long text, int textLength) {
        if (textLength != length) {
            return DECLINED;
        }
        for (int word = 0, at = 0; word < template.length; word++, at += Long.BYTES) {
            long digits = Memory.getPartialLong(text + at, Math.min(length - at, Long.BYTES)) ^ template[word];
            if ((digits & literals[word]) != 0 || !DigitWords.areDigits(digits)) {
                return DECLINED;
            }
        }
        int year = yearAt == ABSENT ? 1970 : 100 * get(text, yearAt, 0) + get(text, yearAt + 2, 0);
        int month = get(text, monthAt, 1);
        int day = get(text, dayAt, 1);
        int hour = get(text, hourAt, 0);
        int minute = get(text, minuteAt, 0);
        int second = get(text, secondAt, 0);
        return hour < 24 && minute < 60 && second < 60 && Civil.isDate(year, month, day)
                ? (((Civil.epochDay(year, month, day) * 24 + hour) * 60 + minute) * 60 + second) * Micros.PER_SECOND
                : DECLINED;
    }

    private static int get(long text, int place, int missing) {
        if (place == ABSENT) {
            return missing;
        }
        int pair = Memory.getShort(text + place);
        return (pair & 0xF) * 10 + (pair >> Byte.SIZE & 0xF);
    }
}
