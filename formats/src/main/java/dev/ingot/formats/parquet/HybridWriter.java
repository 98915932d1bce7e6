package dev.ingot.formats.parquet;

import dev.ingot.formats.file.OutputBuffer;
import dev.ingot.runtime.memory.Memory;

/// Writes levels and codes of up to 15 bits in the runs that [HybridReader] reads.
final class HybridWriter {
    /// The bytes after the last value that are packed with it, and so must hold values too.
    static final int PADDING = 7 * Short.BYTES;

    private static final int GROUP = 8;
    private static final long LANES = 0x0001_0001_0001_0001L;

    /// A repeated run costs its own header and value, and the header of the packed run after it.
    private static final int LEAST_REPEATED_BITS = 64;

    private HybridWriter() {}

    /// @param values `count` integers of two bytes
    static void write(long values, int count, int width, OutputBuffer out) {
        int packedFrom = 0;
        for (int next = 0; next + GROUP <= count; ) {
            int repeats = repeats(values + 2L * next, count - next);
            if ((long) repeats * width < LEAST_REPEATED_BITS) {
                next += GROUP;
                continue;
            }
            pack(values + 2L * packedFrom, next - packedFrom, width, out);
            repeat(Memory.getShort(values + 2L * next), repeats, width, out);
            next += repeats;
            packedFrom = next;
        }
        pack(values + 2L * packedFrom, count - packedFrom, width, out);
    }

    static void repeat(int value, int count, int width, OutputBuffer out) {
        long body = Varints.put(out.reserve(Long.BYTES), 2L * count);
        Memory.putShort(body, (short) value);
        out.advanceTo(body + Math.ceilDiv(width, Byte.SIZE));
    }

    /// How often the first value repeats, or 0 if not even for a word.
    private static int repeats(long values, int most) {
        short value = Memory.getShort(values);
        int count = 0;
        while (count + 4 <= most && Memory.getLong(values + 2L * count) == value * LANES) {
            count += 4;
        }
        while (count > 0 && count < most && Memory.getShort(values + 2L * count) == value) {
            count++;
        }
        return count;
    }

    private static void pack(long values, int count, int width, OutputBuffer out) {
        if (count == 0) {
            return;
        }
        int groups = Math.ceilDiv(count, GROUP);
        long target = Varints.put(out.reserve(Long.BYTES + (long) groups * width), 2L * groups + 1);
        for (long group = 0; group < groups; group++, target += width) {
            long first = squeeze(Memory.getLong(values + 2 * GROUP * group), width);
            long second = squeeze(Memory.getLong(values + 2 * GROUP * group + Long.BYTES), width);
            Memory.putLong(target, first | second << (4 * width));
            Memory.putLong(target + Long.BYTES, second >>> -(4 * width));
        }
        out.advanceTo(target);
    }

    /// Closes the gaps between the four values of a word: within each pair, and then between the pairs.
    private static long squeeze(long word, int width) {
        long evens = 0x0000_FFFF_0000_FFFFL;
        long pairs = (word & evens) | (word >>> Short.SIZE & evens) << width;
        return (pairs & 0xFFFF_FFFFL) | (pairs >>> Integer.SIZE) << (2 * width);
    }
}
