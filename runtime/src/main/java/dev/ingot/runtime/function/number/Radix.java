package dev.ingot.runtime.function.number;

import static dev.ingot.runtime.kernel.ByteMasks.EACH_BYTE;

import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction.Trait;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.cast.DigitWords;
import dev.ingot.runtime.function.text.HexDigits;
import dev.ingot.runtime.function.text.Trim;
import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Primitive;

/// Writes integers in other bases.
public final class Radix {
    private static final String DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    private static final int NIBBLES = Long.SIZE / 4;

    private Radix() {}

    @SqlFunction(value = "bin(BIGINT) -> STRING", doc = "The number in binary.")
    public static long binary(FunctionContext context, long value) {
        long bits = context.arena().allocate(Long.SIZE);
        int length = Long.SIZE - Long.numberOfLeadingZeros(value | 1);
        long rest = value << (Long.SIZE - length);
        for (int at = 0; at < length; at += Byte.SIZE, rest <<= Byte.SIZE) {
            // The product holds each of the eight bits at the top of a byte of its own, the highest bit first.
            long spread = ((rest >>> (Long.SIZE - Byte.SIZE)) * 0x8040_2010_0804_0201L) >>> 7 & EACH_BYTE;
            Memory.putLong(bits + at, spread + '0' * EACH_BYTE);
        }
        context.length = length;
        return bits;
    }

    @SqlFunction("hex(BIGINT) -> STRING")
    public static long hexadecimal(FunctionContext context, long value) {
        return digits(context, value, 16);
    }

    /// Returns an unsigned number as a function's result, with a free byte before it for a sign.
    private static long digits(FunctionContext context, long value, int base) {
        int room = 1 + (base >= 16 ? NIBBLES : Long.SIZE);
        long end = context.arena().allocate(room) + room;
        long start = end;
        if (base == 16) {
            HexDigits.UPPER.putNumber(end - NIBBLES, value);
            start -= NIBBLES - Long.numberOfLeadingZeros(value | 1) / 4;
        } else {
            int bits = Integer.numberOfTrailingZeros(base);
            long rest = value;
            do {
                long higher = base == 1 << bits ? rest >>> bits : Long.divideUnsigned(rest, base);
                Memory.putByte(--start, (byte) DIGITS.charAt((int) (rest - higher * base)));
                rest = higher;
            } while (rest != 0);
        }
        context.length = (int) (end - start);
        return start;
    }

    /// Reads digits up to the first that is none, as an unsigned 64-bit number. A negative target base prints it
    /// signed.
    @SqlFunction(
            value = "conv(STRING, INT, INT) -> STRING",
            traits = {Trait.CAN_FAIL, Trait.RETURNS_NULL},
            doc = "Digits in one base from 2 to 36 as digits in another.")
    public static long convert(FunctionContext context, long text, int length, int from, int to) {
        long digits = Trim.both(context, text, length);
        int count = context.length;
        if (count == 0 || !isBase(from) || !isBase(Math.abs(to))) {
            return context.nullResult();
        }
        boolean negative = Memory.getByte(digits) == '-';
        long value = read(digits, count, negative ? 1 : 0, from);
        context.isNull = false;
        if (to > 0) {
            return digits(context, !negative ? value : value < 0 ? -1 : -value, to);
        }
        long magnitude = digits(context, Math.abs(value), -to);
        int sign = negative || value < 0 ? 1 : 0;
        Memory.putByte(magnitude - 1, (byte) '-');
        context.length += sign;
        return magnitude - sign;
    }

    private static long read(long text, int length, int start, int base) {
        long decimal = base == 10 ? DigitWords.read(text + start, length - start) : -1;
        if (decimal >= 0) {
            return decimal;
        }
        long value = 0;
        for (int i = start, digit; i < length && (digit = Character.digit(Memory.getByte(text + i), base)) >= 0; i++) {
            long next = value * base + digit;
            if (Math.unsignedMultiplyHigh(value, base) != 0 || Long.compareUnsigned(next, digit) < 0) {
                throw Errors.outOfRange(Errors.quote(Utf8.decode(text, length)), Primitive.BIGINT);
            }
            value = next;
        }
        return value;
    }

    private static boolean isBase(int base) {
        return base >= Character.MIN_RADIX && base <= Character.MAX_RADIX;
    }
}
