package dev.ingot.runtime.function.text;

import static dev.ingot.runtime.kernel.ByteMasks.EACH_BYTE;

import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.memory.Memory;

/// The digits of Base64 or Base32, as RFC 4648 has them. Eight digits of `bits` bits each spell `bits` bytes. It is a
/// record so that the JIT takes the fields of the two constants for constants too.
///
/// @param block the power of two to a multiple of which the digits are padded
/// @param pairs two digits for each value of twice as many bits
/// @param values the value of each byte as a digit, or -1
@SuppressWarnings("ArrayRecordComponent")
record Alphabet(int bits, int block, char[] pairs, byte[] values) {
    static final Alphabet BASE64 = of("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/", 4);
    static final Alphabet BASE32 = of("ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", 8);

    static final long DECLINED = -1;

    private static final byte PAD = '=';

    private static Alphabet of(String digits, int block) {
        int base = digits.length();
        char[] pairs = new char[base * base];
        for (int pair = 0; pair < pairs.length; pair++) {
            pairs[pair] = (char) (digits.charAt(pair / base) | digits.charAt(pair % base) << Byte.SIZE);
        }
        byte[] values = new byte[1 << Byte.SIZE];
        for (int symbol = 0; symbol < values.length; symbol++) {
            values[symbol] = (byte) digits.indexOf(symbol);
        }
        return new Alphabet(Integer.numberOfTrailingZeros(base), block, pairs, values);
    }

    /// Returns the digits, on one line, as a function's result.
    long encode(FunctionContext context, long bytes, int length) {
        long count = ((long) Byte.SIZE * length + bits - 1) / bits;
        long result = context.allocateResult((count + block - 1) & -block, Long.BYTES);
        long target = result;
        for (int at = 0; at < length; at += bits, target += Long.BYTES) {
            long group = Long.reverseBytes(Utf8.word(bytes, length, at));
            Memory.putLong(target, pair(group, 1) | pair(group, 2) << 16 | pair(group, 3) << 32 | pair(group, 4) << 48);
        }
        Memory.putLong(result + count, PAD * EACH_BYTE);
        return result;
    }

    private long pair(long group, int place) {
        return pairs[(int) (group >>> (Long.SIZE - 2 * bits * place)) & (pairs.length - 1)];
    }

    /// Returns the bytes as a function's result, or gives [#DECLINED] unless the text is laid out as [#encode] does it.
    long decode(FunctionContext context, long text, int length) {
        int count = length;
        while (count > 0 && length - count < block && Memory.getByte(text + count - 1) == PAD) {
            count--;
        }
        long size = (long) count * bits;
        if (((count + block - 1) & -block) != length || size % Byte.SIZE >= bits) {
            return DECLINED;
        }
        long result = context.allocateResult(size / Byte.SIZE, Long.BYTES);
        long target = result;
        for (int at = 0; at < count; at += Long.BYTES, target += bits) {
            int digits = Math.min(count - at, Long.BYTES);
            long group = 0;
            for (int i = 0; i < digits; i++) {
                group = group << bits | values[Memory.getByte(text + at + i) & 0xFF];
            }
            if (group < 0) {
                return DECLINED;
            }
            Memory.putLong(target, Long.reverseBytes(group << (Long.SIZE - bits * digits)));
        }
        return result;
    }
}
