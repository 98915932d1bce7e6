package dev.ingot.runtime.function.text;

import static dev.ingot.runtime.kernel.ByteMasks.EACH_BYTE;
import static dev.ingot.runtime.kernel.ByteMasks.HIGH_BITS;

import dev.ingot.runtime.memory.Memory;
import java.util.stream.IntStream;

/// A set of ASCII characters, for testing text that has no others.
final class ByteClass {
    private final boolean[] members;

    /// If only one or two characters are left out, as by `[^/]` and the dot, each in every byte of a word.
    private final long firstStop;

    private final long lastStop;
    private final boolean hasFewStops;

    /// @param members whether each character is one
    ByteClass(boolean[] members) {
        this.members = members;
        int[] stops = IntStream.range(0, members.length)
                .filter(symbol -> !members[symbol])
                .limit(3)
                .toArray();
        hasFewStops = stops.length == 1 || stops.length == 2;
        firstStop = hasFewStops ? stops[0] * EACH_BYTE : 0;
        lastStop = hasFewStops ? stops[stops.length - 1] * EACH_BYTE : 0;
    }

    boolean has(int symbol) {
        return members[symbol];
    }

    boolean isAt(long address) {
        return members[Memory.getByte(address)];
    }

    /// How many members a text starts with.
    int span(long text, int length) {
        if (hasFewStops) {
            return firstStop(text, length);
        }
        boolean[] taken = members;
        int at = 0;
        while (at < length && taken[Memory.getByte(text + at)]) {
            at++;
        }
        return at;
    }

    /// No byte has its top bit, so subtracting one sets that first in the lowest byte that equals a stop.
    private int firstStop(long text, int length) {
        for (int at = 0; at < length; at += Long.BYTES) {
            long word = Utf8.word(text, length, at);
            long stops = (((word ^ firstStop) - EACH_BYTE) | ((word ^ lastStop) - EACH_BYTE)) & HIGH_BITS;
            if (stops != 0) {
                return Math.min(at + (Long.numberOfTrailingZeros(stops) >>> 3), length);
            }
        }
        return length;
    }
}
