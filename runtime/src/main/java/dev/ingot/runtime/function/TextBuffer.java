package dev.ingot.runtime.function;

import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.Strings;
import java.nio.charset.StandardCharsets;

/// Builds a string of unknown length in the arena. A thread has one, which [FunctionContext#startText] empties.
public final class TextBuffer {
    private static final int SMALLEST = 16;
    private static final int ZEROS = '0' << Byte.SIZE | '0';

    private final FunctionContext context;
    private long start;
    private long position;
    private long end;

    TextBuffer(FunctionContext context) {
        this.context = context;
    }

    void clear(long expected) {
        long capacity = Math.max(expected, SMALLEST);
        start = context.allocateResult(capacity);
        position = start;
        end = start + capacity;
    }

    public TextBuffer append(long text, int length) {
        Strings.copy(text, extend(length), length);
        return this;
    }

    public TextBuffer append(byte[] bytes) {
        long target = extend(bytes.length);
        for (int i = 0; i < bytes.length; i++) {
            Memory.putByte(target + i, bytes[i]);
        }
        return this;
    }

    public TextBuffer append(String text) {
        return append(text.getBytes(StandardCharsets.UTF_8));
    }

    public TextBuffer appendByte(int value) {
        Memory.putByte(extend(1), (byte) value);
        return this;
    }

    /// The last `width` digits of a number that is not negative.
    public TextBuffer appendDigits(int value, int width) {
        long target = extend(width);
        int rest = value;
        for (int left = width; left >= 2; left -= 2, rest /= 100) {
            int pair = rest % 100;
            Memory.putShort(target + left - 2, (short) (ZEROS + pair / 10 + (pair % 10 << Byte.SIZE)));
        }
        if (width % 2 == 1) {
            Memory.putByte(target, (byte) ('0' + rest % 10));
        }
        return this;
    }

    /// Where the next `bytes` bytes may be put. They count once [#advanceTo] has passed them.
    public long reserve(int bytes) {
        if (bytes > end - position) {
            grow(bytes);
        }
        return position;
    }

    public void advanceTo(long address) {
        position = address;
    }

    /// Returns the text as a function's result.
    public long finish() {
        context.arena().takeBack(position, end);
        end = position;
        context.length = (int) (position - start);
        return start;
    }

    private long extend(int bytes) {
        long target = reserve(bytes);
        position = target + bytes;
        return target;
    }

    private void grow(int bytes) {
        long old = start;
        long used = position - start;
        clear(Math.max(used + bytes, Math.min(2 * (used + bytes), Integer.MAX_VALUE)));
        Memory.copy(old, start, used);
        position += used;
    }
}
