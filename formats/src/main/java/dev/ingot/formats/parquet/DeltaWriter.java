package dev.ingot.formats.parquet;

import dev.ingot.formats.file.OutputBuffer;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.Integers;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Writes the integers of a page as [DeltaIntegers] reads them. That takes less room than a codec makes of PLAIN ones,
/// and far less time.
final class DeltaWriter {
    private static final int MINIBLOCKS = 4;
    private static final int MINIBLOCK_VALUES = 128;
    private static final int BLOCK_VALUES = MINIBLOCKS * MINIBLOCK_VALUES;
    private static final int LONGEST_VARINT = 10;

    /// A difference and the bits left over from the one before fit a word.
    private static final int WIDEST = Long.SIZE - Byte.SIZE;

    private final int length;
    private final long[] differences = new long[BLOCK_VALUES];

    private DeltaWriter(int length) {
        this.length = length;
    }

    /// A writer for integers that lie close enough together to gain by it. Their differences then never wrap, which
    /// not every reader allows for.
    static @Nullable DeltaWriter of(int length, Range values) {
        int widest = Math.min(WIDEST, length * Byte.SIZE - 1);
        return values.size() < 1L << (widest - 1) ? new DeltaWriter(length) : null;
    }

    /// @param count at least 1
    void write(long values, int count, OutputBuffer out) {
        long header = Varints.put(out.reserve(4 * LONGEST_VARINT), BLOCK_VALUES);
        header = Varints.put(Varints.put(header, MINIBLOCKS), count);
        out.advanceTo(Varints.put(header, Varints.zigzag(Integers.get(values, length, 0))));

        for (int first = 1; first < count; first += BLOCK_VALUES) {
            writeBlock(values + (first - 1L) * length, Math.min(BLOCK_VALUES, count - first), out);
        }
    }

    /// @param values starts with the value before the block
    private void writeBlock(long values, int count, OutputBuffer out) {
        long least = subtract(values, count);
        Arrays.fill(differences, count, BLOCK_VALUES, least);

        long widths = Varints.put(
                out.reserve(LONGEST_VARINT + MINIBLOCKS + (long) BLOCK_VALUES * Long.BYTES), Varints.zigzag(least));
        long next = widths + MINIBLOCKS;
        for (int miniblock = 0; miniblock < MINIBLOCKS; miniblock++) {
            int width = width(miniblock * MINIBLOCK_VALUES, least);
            Memory.putByte(widths + miniblock, (byte) width);
            next = width == 0 ? next : pack(miniblock * MINIBLOCK_VALUES, least, width, next);
        }
        out.advanceTo(next);
    }

    /// Fills in the differences, and gives the least.
    private long subtract(long values, int count) {
        long least = Long.MAX_VALUE;
        long previous = Integers.get(values, length, 0);
        for (int i = 0; i < count; i++) {
            long value = Integers.get(values, length, i + 1);
            differences[i] = value - previous;
            least = Math.min(least, value - previous);
            previous = value;
        }
        return least;
    }

    private int width(int first, long least) {
        long bits = 0;
        for (int i = first; i < first + MINIBLOCK_VALUES; i++) {
            bits |= differences[i] - least;
        }
        return Long.SIZE - Long.numberOfLeadingZeros(bits);
    }

    private long pack(int first, long least, int width, long target) {
        long next = target;
        long word = 0;
        int bits = 0;
        for (int i = first; i < first + MINIBLOCK_VALUES; i++) {
            word |= (differences[i] - least) << bits;
            Memory.putLong(next, word);
            bits += width;
            next += bits >>> 3;
            word >>>= bits & -Byte.SIZE;
            bits &= Byte.SIZE - 1;
        }
        return next;
    }
}
