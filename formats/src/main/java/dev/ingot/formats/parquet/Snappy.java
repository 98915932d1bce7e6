package dev.ingot.formats.parquet;

import dev.ingot.formats.file.FileErrors;
import dev.ingot.runtime.memory.Memory;

/// Decompresses Snappy's raw format: the length as a varint, then literals and copies of earlier output.
///
/// ```
/// tag            then             meaning
/// LLLLLL00       L + 1 bytes      a literal; an L of 60 to 63 says that 1 to 4 bytes hold the real L
/// OOOLLL01       8 more O bits    copy L + 4 bytes from O back
/// LLLLLL10       16 O bits        copy L + 1 bytes from O back
/// LLLLLL11       32 O bits        the same
/// ```
///
/// Both runs of bytes lie in a [Buffer], whose slack lets short elements move as whole words.
final class Snappy {
    private static final int LONGEST_SHORT_LITERAL = 60;

    private Snappy() {}

    /// Fails unless the input is well formed and gives exactly `bytes` bytes.
    static void decompress(long from, int storedBytes, long to, int bytes) {
        long inEnd = from + storedBytes;
        long outEnd = to + bytes;
        long in = skipLength(from, bytes);
        long out = to;
        while (in < inEnd) {
            long word = Memory.getLong(in);
            int kind = (int) word & 3;
            long length = (word >>> 2 & 0x3F) + 1;
            if (kind == 0) {
                in++;
                if (length > LONGEST_SHORT_LITERAL) {
                    long lengthBytes = length - LONGEST_SHORT_LITERAL;
                    length = (word >>> 8 & ~(-1L << 8 * lengthBytes)) + 1;
                    in += lengthBytes;
                }
                require(length <= inEnd - in && length <= outEnd - out);
                Memory.copy(in, out, length);
                in += length;
            } else {
                int offsetBytes = 1 << (kind - 1);
                long offset = word >>> 8 & ~(-1L << 8 * offsetBytes);
                if (kind == 1) {
                    offset |= (word & 0xE0) << 3;
                    length = (word >>> 2 & 7) + 4;
                }
                in += 1 + offsetBytes;
                require(offset > 0 && offset <= out - to && length <= outEnd - out);
                for (long i = 0; i < length; i++) {
                    Memory.putByte(out + i, Memory.getByte(out + i - offset));
                }
            }
            out += length;
        }
        require(in == inEnd && out == outEnd);
    }

    private static long skipLength(long from, int expected) {
        long word = Memory.getLong(from);
        require(Varints.value(word) == expected);
        return from + Varints.bytes(word);
    }

    private static void require(boolean wellFormed) {
        if (!wellFormed) {
            throw FileErrors.damaged("a page is not valid Snappy");
        }
    }
}
