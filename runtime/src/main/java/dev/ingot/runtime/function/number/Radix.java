package dev.ingot.runtime.function.number;

import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction.Trait;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.text.Trim;
import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Primitive;
import java.util.Locale;

/// Writes integers in other bases.
public final class Radix {
    private Radix() {}

    @SqlFunction(value = "bin(BIGINT) -> STRING", doc = "The number in binary.")
    public static long binary(FunctionContext context, long value) {
        return digits(context, value, 1);
    }

    @SqlFunction("hex(BIGINT) -> STRING")
    public static long hexadecimal(FunctionContext context, long value) {
        return digits(context, value, 4);
    }

    /// An unsigned number in digits of so many bits.
    private static long digits(FunctionContext context, long value, int bits) {
        int count = Math.ceilDiv(Long.SIZE - Long.numberOfLeadingZeros(value | 1), bits);
        long text = context.allocateResult(count);
        long rest = value;
        for (int place = count - 1; place >= 0; place--, rest >>>= bits) {
            Memory.putByte(text + place, (byte) "0123456789ABCDEF".charAt((int) rest & ((1 << bits) - 1)));
        }
        return text;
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
        long value = 0;
        for (int i = negative ? 1 : 0, digit;
                i < count && (digit = Character.digit(Memory.getByte(digits + i), from)) >= 0;
                i++) {
            if (Long.compareUnsigned(value, Long.divideUnsigned(-1L - digit, from)) > 0) {
                throw Errors.outOfRange(Errors.quote(Utf8.decode(digits, count)), Primitive.BIGINT);
            }
            value = value * from + digit;
        }
        String converted = to > 0
                ? Long.toUnsignedString(!negative ? value : value < 0 ? -1 : -value, to)
                : (negative || value < 0 ? "-" : "") + Long.toUnsignedString(Math.abs(value), -to);
        return Utf8.resultOrNull(context, converted.toUpperCase(Locale.ROOT));
    }

    private static boolean isBase(int base) {
        return base >= Character.MIN_RADIX && base <= Character.MAX_RADIX;
    }
}
