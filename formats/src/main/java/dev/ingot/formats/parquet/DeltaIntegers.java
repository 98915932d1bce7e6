package dev.ingot.formats.parquet;

import dev.ingot.formats.file.FileErrors;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.Bitmaps;

/// DELTA_BINARY_PACKED: each integer as its difference from the one before. All arithmetic wraps.
///
/// ```
/// | values a block | miniblocks a block | count | first value | blocks ...
/// a block:  | least difference | a width for each miniblock | miniblocks: differences above the least, packed |
/// ```
final class DeltaIntegers implements StoredValues {
    private static final int MAX_BLOCK_VALUES = 1 << 20;

    private final long end;
    private final int length;
    private final Buffer output;
    private final int miniblocks;
    private final int miniblockValues;
    private long next;
    private long value;
    private boolean gaveFirst;

    /// The values that have not been given, and how many of them are in the current miniblock.
    private long left;

    private int leftInMiniblock;
    private long least;
    private long nextWidth;
    private long endOfWidths;
    private int width;

    /// The address, in bits, of the next difference.
    private long bit;

    /// @param length the bytes of each integer that is given, 4 or 8
    DeltaIntegers(int length, long start, long end, Buffer output) {
        this.end = end;
        this.length = length;
        this.output = output;
        next = start;
        long blockValues = varint();
        long parts = varint();
        left = varint();
        value = zigzag();
        if (blockValues <= 0
                || blockValues > MAX_BLOCK_VALUES
                || parts <= 0
                || parts > blockValues
                || blockValues % (parts * Byte.SIZE) != 0
                || left < 0) {
            throw FileErrors.damaged("a page of differences has a malformed header");
        }
        miniblocks = (int) parts;
        miniblockValues = (int) (blockValues / parts);
    }

    /// Where the integers end that start at `start`.
    static long endOf(long start, long limit, Buffer unused) {
        DeltaIntegers integers = new DeltaIntegers(Integer.BYTES, start, limit, unused);
        for (integers.left--; integers.left > 0; integers.left -= integers.miniblockValues) {
            integers.startMiniblock();
        }
        return integers.next;
    }

    @Override
    public long read(int count) {
        if (count > left) {
            throw ValueReader.tooFew();
        }
        long values = output.reserve((long) count * length);
        int done = 0;
        if (!gaveFirst && count > 0) {
            Memory.putLong(values, value);
            gaveFirst = true;
            left--;
            done++;
        }
        while (done < count) {
            if (leftInMiniblock == 0) {
                startMiniblock();
            }
            int taken = Math.min(count - done, leftInMiniblock);
            accumulate(values + (long) done * length, taken);
            leftInMiniblock -= taken;
            left -= taken;
            done += taken;
        }
        return values;
    }

    /// Each value is stored as a word, of which the next overwrites what it does not need.
    private void accumulate(long target, int count) {
        long mask = width == 0 ? 0 : -1L >>> -width;
        boolean spansWords = width > Long.SIZE - Byte.SIZE;
        long from = bit;
        long sum = value;
        for (int i = 0; i < count; i++, from += width) {
            long word = Memory.getLong(from >>> 3) >>> (from & 7);
            if (spansWords) {
                word |= Memory.getLong((from >>> 3) + 1) << (Byte.SIZE - (from & 7));
            }
            sum += least + (word & mask);
            Memory.putLong(target + (long) i * length, sum);
        }
        bit = from;
        value = sum;
    }

    private void startMiniblock() {
        if (nextWidth == endOfWidths) {
            least = zigzag();
            nextWidth = next;
            require(miniblocks);
            next += miniblocks;
            endOfWidths = next;
        }
        width = Byte.toUnsignedInt(Memory.getByte(nextWidth++));
        if (width > Long.SIZE) {
            throw FileErrors.damaged("a page has differences of " + width + " bits");
        }
        leftInMiniblock = (int) Math.min(left, miniblockValues);
        // Some writers leave out the padding of the last miniblock.
        require(Bitmaps.bytesFor((long) leftInMiniblock * width));
        bit = next * Byte.SIZE;
        next = Math.min(end, next + (long) miniblockValues / Byte.SIZE * width);
    }

    private long zigzag() {
        return Varints.signed(varint());
    }

    private long varint() {
        long result = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            require(1);
            byte part = Memory.getByte(next++);
            result |= (part & 0x7FL) << shift;
            if (part >= 0) {
                return result;
            }
        }
        throw FileErrors.damaged("a page has a number of more than 64 bits");
    }

    private void require(long bytes) {
        if (bytes > end - next) {
            throw ValueReader.tooFew();
        }
    }
}
