package dev.ingot.runtime.vector;

import static dev.ingot.runtime.kernel.ByteMasks.EACH_BYTE;
import static dev.ingot.runtime.kernel.ByteMasks.HIGH_BITS;

import dev.ingot.runtime.exec.Cancellation;
import dev.ingot.runtime.memory.Memory;
import java.util.SplittableRandom;

/// Operations on runs of bytes off the heap, each given as an address and a length.
public final class Strings {
    /// The bit in which the two cases of an ASCII letter differ.
    public static final byte CASE_BIT = 0x20;

    private static final long FIRST_SEED;
    private static final long SECOND_SEED;
    private static final long FINAL_MULTIPLIER = 0x9E3779B97F4A7C15L;

    /// Above this length, a call to the JVM's own copy pays for itself.
    private static final int LONGEST_INLINE_COPY = 64;

    static {
        SplittableRandom random = new SplittableRandom();
        FIRST_SEED = random.nextLong();
        SECOND_SEED = random.nextLong();
    }

    private static final int STRIDE = 4 * Long.BYTES;

    private Strings() {}

    /// Where the bytes of a row that is not NULL start, in any string encoding, with or without a dictionary.
    public static long address(ColumnVector vector, int row) {
        Dictionary dictionary = vector.dictionary();
        return dictionary == null
                ? plainAddress(vector, row)
                : plainAddress(dictionary.entries(), (int) Integers.get(vector, row));
    }

    /// The length of a row that is not NULL, in any string encoding, with or without a dictionary.
    public static int length(ColumnVector vector, int row) {
        Dictionary dictionary = vector.dictionary();
        return dictionary == null
                ? plainLength(vector, row)
                : plainLength(dictionary.entries(), (int) Integers.get(vector, row));
    }

    private static long plainAddress(ColumnVector vector, int row) {
        return vector.encoding() == Encoding.OFFSETS
                ? vector.bytes() + Memory.getInt(vector.values() + 4L * row)
                : Views.address(vector.values() + (long) Views.BYTES * row);
    }

    private static int plainLength(ColumnVector vector, int row) {
        if (vector.encoding() == Encoding.OFFSETS) {
            long offset = vector.values() + 4L * row;
            return Memory.getInt(offset + 4) - Memory.getInt(offset);
        }
        return Views.length(vector.values() + (long) Views.BYTES * row);
    }

    public static boolean equal(long a, int aLength, long b, int bLength) {
        return aLength == bLength && equal(a, b, aLength);
    }

    public static boolean equal(long text, int length, byte[] expected) {
        boolean same = length == expected.length;
        for (int i = 0; same && i < length; i++) {
            same = Memory.getByte(text + i) == expected[i];
        }
        return same;
    }

    /// Whether two runs of one length hold the same bytes.
    public static boolean equal(long a, long b, int length) {
        if (length <= Long.BYTES) {
            return Memory.getPartialLong(a, length) == Memory.getPartialLong(b, length);
        }
        // Four words at a time, which overlap in a short string, so that its length costs no mispredicted branch.
        int last = length - Long.BYTES;
        int at = 0;
        do {
            if ((difference(a, b, Math.min(at, last))
                            | difference(a, b, Math.min(at + 8, last))
                            | difference(a, b, Math.min(at + 16, last))
                            | difference(a, b, Math.min(at + 24, last)))
                    != 0) {
                return false;
            }
            at += STRIDE;
        } while (at < length);
        return true;
    }

    private static long difference(long a, long b, int offset) {
        return Memory.getLong(a + offset) ^ Memory.getLong(b + offset);
    }

    /// A word that is equal for two strings only if they are, provided that one is shorter than 8 bytes.
    public static long shortWord(long address, int length) {
        return prefixWord(address, length, Long.BYTES - 1, Long.BYTES);
    }

    /// A string's first `bytes` bytes, at most 7, and its length capped at `longest`, at most 255, in one word.
    public static long prefixWord(long address, int length, int bytes, int longest) {
        return Memory.getPartialLong(address, Math.min(length, bytes)) << Byte.SIZE | Math.min(length, longest);
    }

    /// Orders by unsigned bytes, which for UTF-8 is the order of code points. Only the result's sign has meaning.
    public static int compare(long a, int aLength, long b, int bLength) {
        int common = Math.min(aLength, bLength);
        int i = 0;
        while (common - i > Long.BYTES && Memory.getLong(a + i) == Memory.getLong(b + i)) {
            i += Long.BYTES;
        }
        int rest = Math.min(common - i, Long.BYTES);
        long aWord = Memory.getPartialLong(a + i, rest);
        long bWord = Memory.getPartialLong(b + i, rest);
        return aWord == bWord
                ? aLength - bLength
                : Long.compareUnsigned(Long.reverseBytes(aWord), Long.reverseBytes(bWord));
    }

    /// A hash of which any bits may be used. It differs from one JVM to the next.
    public static long hash(long address, int length) {
        long word = length <= Long.BYTES
                ? fold(Memory.getPartialLong(address, length) ^ FIRST_SEED, SECOND_SEED)
                : absorb(address, length);
        return fold(word + length, FINAL_MULTIPLIER);
    }

    /// Takes the words that [#equal] does.
    private static long absorb(long address, int length) {
        long state = SECOND_SEED;
        int last = length - Long.BYTES;
        int at = 0;
        do {
            state = fold(
                    Memory.getLong(address + Math.min(at, last)) ^ FIRST_SEED,
                    Memory.getLong(address + Math.min(at + 8, last)) ^ state);
            state = fold(
                    Memory.getLong(address + Math.min(at + 16, last)) ^ FIRST_SEED,
                    Memory.getLong(address + Math.min(at + 24, last)) ^ state);
            at += STRIDE;
        } while (at < length);
        return state;
    }

    /// Both halves of the 128-bit product, so that each bit of the result depends on each bit of the operands.
    private static long fold(long a, long b) {
        return a * b ^ Math.multiplyHigh(a, b);
    }

    /// Where `needle` first occurs in `text`, in bytes, or -1. An empty needle occurs at 0.
    public static int indexOf(long text, int textLength, long needle, int needleLength) {
        return indexOf(text, textLength, needle, needleLength, (byte) 0);
    }

    /// The same, as if each byte of the text had the bits of `ignored` set. Those of the needle must have them.
    public static int indexOf(long text, int textLength, long needle, int needleLength, byte ignored) {
        if (needleLength == 0) {
            return 0;
        }
        int starts = textLength - needleLength + 1;
        int last = needleLength - 1;
        long firstBytes = Byte.toUnsignedLong(Memory.getByte(needle)) * EACH_BYTE;
        long lastBytes = Byte.toUnsignedLong(Memory.getByte(needle + last)) * EACH_BYTE;
        long set = ignored * EACH_BYTE;
        if (starts < Long.BYTES) {
            for (int at = 0; at < starts; at++) {
                if ((Memory.getByte(text + at) | ignored) == (byte) firstBytes
                        && isAt(text + at, needle, needleLength, ignored)) {
                    return at;
                }
            }
            return -1;
        }
        // Eight places at a time: a zero byte marks one where the needle's first and last bytes both agree. The last
        // eight overlap those before them, so that the length costs fewer mispredicted branches.
        for (int left = starts; left > 0; left -= Long.BYTES) {
            int at = starts - Math.max(left, Long.BYTES);
            long differences = ((Memory.getLong(text + at) | set) ^ firstBytes)
                    | ((Memory.getLong(text + at + last) | set) ^ lastBytes);
            long candidates = (differences - EACH_BYTE) & ~differences & HIGH_BITS;
            for (; candidates != 0; candidates &= candidates - 1) {
                int start = at + (Long.numberOfTrailingZeros(candidates) >>> 3);
                if (isAt(text + start, needle, needleLength, ignored)) {
                    return start;
                }
                Cancellation.pollIfLong(needleLength);
            }
        }
        return -1;
    }

    /// Whether a text starts with `needle` once each of its bytes has the bits of `ignored` set.
    public static boolean isAt(long text, long needle, int length, byte ignored) {
        if (ignored == 0) {
            return equal(text, needle, length);
        }
        int same = 0;
        while (same < length && (Memory.getByte(text + same) | ignored) == Memory.getByte(needle + same)) {
            same++;
        }
        return same == length;
    }

    /// Copies exactly `length` bytes between runs that do not overlap.
    public static void copy(long from, long to, int length) {
        if (length > LONGEST_INLINE_COPY) {
            Memory.copy(from, to, length);
        } else if (length >= Long.BYTES) {
            int last = length - Long.BYTES;
            for (int i = 0; i < last; i += Long.BYTES) {
                Memory.putLong(to + i, Memory.getLong(from + i));
            }
            Memory.putLong(to + last, Memory.getLong(from + last));
        } else if (length >= Integer.BYTES) {
            int last = length - Integer.BYTES;
            Memory.putInt(to, Memory.getInt(from));
            Memory.putInt(to + last, Memory.getInt(from + last));
        } else if (length > 0) {
            Memory.putByte(to, Memory.getByte(from));
            Memory.putByte(to + (length >> 1), Memory.getByte(from + (length >> 1)));
            Memory.putByte(to + length - 1, Memory.getByte(from + length - 1));
        }
    }
}
