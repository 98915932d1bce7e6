package dev.ingot.formats.parquet;

import dev.ingot.formats.file.FileErrors;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.Strings;

/// Decompresses Snappy's raw format: the length as a varint, then literals and copies of earlier output.
///
/// ```
/// tag        then           meaning
/// LLLLLL00   L + 1 bytes    a literal; an L of 60 to 63 says that 1 to 4 bytes hold the real L
/// OOOLLL01   8 more O bits  copy L + 4 bytes from O back
/// LLLLLL10   16 O bits      copy L + 1 bytes from O back
/// LLLLLL11   32 O bits      the same
/// ```
///
/// A column of numbers compresses to a literal of a few bytes and a copy for each value. One word of input holds both,
/// and they are made as one copy whose first bytes are patched. Input and output lie in [Buffer]s, so words may
/// overrun.
final class Snappy {
    /// At best, three bytes stand for 64.
    static final int MAX_RATIO = 22;

    private static final int LITERAL = 0;
    private static final int NEAR_COPY = 1;
    private static final int MIDDLE_COPY = 2;
    private static final int LONGEST_INLINE_LENGTH = 60;

    /// The bits that are clear in the tag of a literal of up to four bytes.
    private static final int NOT_TINY_LITERAL = 0xF3;

    /// A copy's length, the mask of its offset in the bytes that follow, and the offset's bits in the tag, by tag.
    /// Any other tag gives the offset 0.
    private static final long[] LENGTHS = new long[256];

    private static final long[] OFFSET_MASKS = new long[256];
    private static final long[] OFFSET_TOPS = new long[256];

    static {
        for (int rest = 0; rest < 64; rest++) {
            int near = rest << 2 | NEAR_COPY;
            LENGTHS[near] = (rest & 7) + 4L;
            OFFSET_MASKS[near] = 0xFF;
            OFFSET_TOPS[near] = (long) (rest >>> 3) << 8;
            int middle = rest << 2 | MIDDLE_COPY;
            LENGTHS[middle] = rest + 1L;
            OFFSET_MASKS[middle] = 0xFFFF;
        }
    }

    private final long inEnd;
    private final long outStart;
    private final long outEnd;
    private long in;
    private long out;

    private Snappy(long in, long inEnd, long out, long outEnd) {
        this.in = in;
        this.inEnd = inEnd;
        this.out = out;
        this.outStart = out;
        this.outEnd = outEnd;
    }

    /// Fails unless the input is well formed and gives exactly `bytes` bytes.
    static void decompress(long from, int storedBytes, long to, int bytes) {
        long preamble = Memory.getLong(from);
        require(Varints.value(preamble) == bytes);
        Snappy snappy = new Snappy(from + Varints.bytes(preamble), from + storedBytes, to, to + bytes);
        while (snappy.in < snappy.inEnd) {
            snappy.anyElement();
            snappy.commonElements();
        }
        require(snappy.in == snappy.inEnd && snappy.out == snappy.outEnd);
    }

    /// Goes on while it meets copies from at least a word back, each perhaps after a tiny literal.
    private void commonElements() {
        long from = in;
        long to = out;
        long lastWord = inEnd - Long.BYTES;
        long start = outStart;
        long end = outEnd;
        long word = Memory.getLong(from);
        while (from < lastWord && to < end) {
            long source;
            long length;
            long first;
            if ((word & NOT_TINY_LITERAL) == 0) {
                // As a shift, twice the word is eight times the literal's L.
                long copy = word >>> 16 >>> (word + word);
                long offset = offset(copy);
                source = to - offset;
                if (offset < Long.BYTES || source < start) {
                    break;
                }
                long copied = -256L << (word + word);
                long literal = word >>> 8 & ~copied;
                long extraBytes = word >>> 2 & 3;
                from += extraBytes + 3;
                from += copy & 3;
                word = Memory.getLong(from);
                length = LENGTHS[(int) copy & 0xFF] + extraBytes + 1;
                first = literal | (Memory.getLong(source) & copied);
            } else {
                long offset = offset(word);
                source = to - offset;
                if (offset < Long.BYTES || source < start) {
                    break;
                }
                length = LENGTHS[(int) word & 0xFF];
                from += (word & 3) + 1;
                word = Memory.getLong(from);
                first = Memory.getLong(source);
            }
            Memory.putLong(to, first);
            copyWord(source, to, 1);
            if (length > 2 * Long.BYTES) {
                copyLongestTail(source, to);
            }
            to += length;
        }
        in = from;
        out = to;
    }

    private static long offset(long copy) {
        int tag = (int) copy & 0xFF;
        return (copy >>> 8 & OFFSET_MASKS[tag]) | OFFSET_TOPS[tag];
    }

    /// Copying all of the longest tail is quicker than guessing wrong where a loop ends.
    private static void copyLongestTail(long source, long to) {
        copyWord(source, to, 2);
        copyWord(source, to, 3);
        copyWord(source, to, 4);
        copyWord(source, to, 5);
        copyWord(source, to, 6);
        copyWord(source, to, 7);
        copyWord(source, to, 8);
    }

    private static void copyWord(long source, long to, long index) {
        Memory.putLong(to + index * Long.BYTES, Memory.getLong(source + index * Long.BYTES));
    }

    private void anyElement() {
        long word = Memory.getLong(in);
        int kind = (int) word & 3;
        long length = kind == NEAR_COPY ? LENGTHS[(int) word & 0xFF] : (word >>> 2 & 0x3F) + 1;
        if (kind == LITERAL) {
            literal(word, length);
            return;
        }
        boolean far = kind > MIDDLE_COPY;
        long offset = far ? word >>> 8 & 0xFFFF_FFFFL : offset(word);
        in += 1 + (far ? Integer.BYTES : kind);
        require(offset > 0 && offset <= out - outStart && length <= outEnd - out);
        // A copy may repeat its own output. Until a whole word lies between the two, each step doubles the distance.
        long end = out + length;
        for (long to = out, distance = offset; to < end; ) {
            Memory.putLong(to, Memory.getLong(to - distance));
            to += Math.min(distance, Long.BYTES);
            distance += distance < Long.BYTES ? distance : 0;
        }
        out = end;
    }

    private void literal(long word, long inlineLength) {
        long lengthBytes = Math.max(0, inlineLength - LONGEST_INLINE_LENGTH);
        long length = lengthBytes == 0 ? inlineLength : (word >>> 8 & ~(-1L << (lengthBytes * Byte.SIZE))) + 1;
        in += 1 + lengthBytes;
        require(length <= inEnd - in && length <= outEnd - out);
        Strings.copy(in, out, (int) length);
        in += length;
        out += length;
    }

    private static void require(boolean wellFormed) {
        if (!wellFormed) {
            throw FileErrors.damaged("a page is not valid Snappy");
        }
    }
}
