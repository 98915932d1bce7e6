package dev.ingot.runtime.function.cast;

import dev.ingot.runtime.function.time.Micros;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.IntervalType.Unit;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/// Prints intervals as Spark does, such as `INTERVAL '1 02:30' DAY TO MINUTE`.
@SuppressWarnings("EnumOrdinal") // The units are declared from the largest to the smallest.
public final class IntervalDigits {
    private static final String KEYWORD = "INTERVAL ";
    private static final byte[] OPENING = (KEYWORD + "'-").getBytes(StandardCharsets.US_ASCII);
    private static final int SECONDS_PER_DAY = 86_400;

    /// A separator and two digits.
    private static final int FIELD_LENGTH = 3;

    /// What follows the digits, by the first unit and the last.
    private static final byte[][][] CLOSINGS = Arrays.stream(Unit.values())
            .map(start -> Arrays.stream(Unit.values())
                    .map(end -> new IntervalType(start, end).sql().replace(KEYWORD, "' "))
                    .map(closing -> closing.getBytes(StandardCharsets.US_ASCII))
                    .toArray(byte[][]::new))
            .toArray(byte[][][]::new);

    private IntervalDigits() {}

    /// Gives the end of the text, and may write [Digits#ROOM] bytes.
    public static long print(long target, long value, IntervalType type) {
        Memory.putBytes(target, OPENING, 0, OPENING.length);
        long digits = target + OPENING.length - (value < 0 ? 0 : 1);
        long end = type.isYearMonth() ? yearMonth(digits, Math.abs(value), type) : dayTime(digits, value, type);
        byte[] closing = CLOSINGS[type.start().ordinal()][type.end().ordinal()];
        Memory.putBytes(end, closing, 0, closing.length);
        return end + closing.length;
    }

    private static long yearMonth(long target, long months, IntervalType type) {
        long end = Digits.unsigned(target, type.start() == Unit.YEAR ? months / 12 : months);
        Memory.putByte(end, (byte) '-');
        return type.start() == type.end() ? end : Digits.unsigned(end + 1, months % 12);
    }

    private static long dayTime(long target, long micros, IntervalType type) {
        long seconds = Math.abs(micros / Micros.PER_SECOND);
        long clock = Digits.clockWord(seconds % SECONDS_PER_DAY);
        long end;
        if (type.start() == Unit.DAY) {
            end = Digits.unsigned(target, seconds / SECONDS_PER_DAY);
            Memory.putByte(end, (byte) ' ');
            Memory.putLong(end + 1, clock);
        } else {
            boolean hours = type.start() == Unit.HOUR;
            long leading = hours ? seconds / 3600 : type.start() == Unit.MINUTE ? seconds / 60 : seconds;
            Memory.putByte(target, (byte) '0');
            end = Digits.unsigned(leading < 10 ? target + 1 : target, leading);
            Memory.putLong(end, clock >>> (Byte.SIZE * (hours ? "HH" : "HH:mm").length()));
        }
        end += FIELD_LENGTH * (long) (type.end().ordinal() - type.start().ordinal());
        return type.end() == Unit.SECOND ? Digits.microseconds(end, Math.abs(micros % Micros.PER_SECOND)) : end;
    }
}
