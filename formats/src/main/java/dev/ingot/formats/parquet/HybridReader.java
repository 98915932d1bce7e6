package dev.ingot.formats.parquet;

import static dev.ingot.runtime.kernel.ByteMasks.EACH_BYTE;

import dev.ingot.formats.file.FileErrors;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Dictionary;
import dev.ingot.runtime.vector.Encoding;
import org.jspecify.annotations.Nullable;

/// Reads small integers from runs that either repeat one value or pack many: dictionary codes, levels and booleans.
///
/// They come out in the narrowest lanes that hold their width, several to a word, and each is checked against a limit.
final class HybridReader implements ValueReader {
    private static final long SHORT_LANES = 0x0001_0001_0001_0001L;
    private static final long INT_LANES = 0x0000_0001_0000_0001L;

    /// The widest values of which a word's worth, starting anywhere in a byte, can be fetched as one word.
    private static final int WIDEST_IN_BYTES = 7;

    private static final int WIDEST_IN_SHORTS = 14;

    private final long end;
    private final int width;
    private final long limit;
    private final @Nullable Dictionary dictionary;
    private final Encoding encoding;
    private final Buffer output;
    private long nextRun;

    /// The values left in the current run.
    private long left;

    /// The value that the run repeats, or -1 if it is packed, with its next value at this address in bits.
    private long repeated;

    private long bit;

    private HybridReader(long start, long end, int width, int limit, @Nullable Dictionary dictionary, Buffer output) {
        if (width > Integer.SIZE) {
            throw FileErrors.damaged("a page has codes of " + width + " bits");
        }
        this.nextRun = start;
        this.end = end;
        this.width = width;
        this.limit = Math.min(1L << width, limit);
        this.dictionary = dictionary;
        this.encoding =
                width <= WIDEST_IN_BYTES ? Encoding.INT8 : width <= WIDEST_IN_SHORTS ? Encoding.INT16 : Encoding.INT32;
        this.output = output;
    }

    /// Values from 0 to `highest`, which come out a byte each.
    static HybridReader ofLevels(long start, long end, int highest, Buffer output) {
        return new HybridReader(start, end, widthOf(highest), highest + 1, null, output);
    }

    static HybridReader ofCodes(long start, long end, int width, Dictionary dictionary, Buffer output) {
        return new HybridReader(start, end, width, dictionary.size(), dictionary, output);
    }

    static int widthOf(int highest) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(highest);
    }

    /// Skips `count` values if the current run repeats `value` that often, and says whether it did.
    boolean skipRepeats(int value, int count) {
        if (left == 0) {
            startRun();
        }
        boolean repeats = repeated == value && left >= count;
        left -= repeats ? count : 0;
        return repeats;
    }

    @Override
    public void skip(int count) {
        for (int wanted = count; wanted > 0; ) {
            int taken = take(wanted);
            bit += (long) taken * width;
            wanted -= taken;
        }
    }

    @Override
    public ColumnVector read(int count) {
        int laneBytes = encoding.width();
        long values = output.reserve((long) count * laneBytes);
        for (int done = 0; done < count; ) {
            int taken = take(count - done);
            long target = values + (long) done * laneBytes;
            if (repeated >= 0) {
                fill(target, (long) taken * laneBytes);
            } else {
                requireKnown(
                        switch (laneBytes) {
                            case Byte.BYTES -> unpackBytes(target, taken);
                            case Short.BYTES -> unpackShorts(target, taken);
                            default -> unpackInts(target, taken);
                        });
                bit += (long) taken * width;
            }
            done += taken;
        }
        return new ColumnVector(encoding, values, 0, 0, dictionary);
    }

    private int take(int wanted) {
        while (left == 0) {
            startRun();
        }
        int taken = (int) Math.min(left, wanted);
        left -= taken;
        return taken;
    }

    private void startRun() {
        long word = Memory.getLong(nextRun);
        long header = Varints.value(word);
        long body = nextRun + Varints.bytes(word);
        boolean packed = (header & 1) != 0;
        long bytes = packed ? (header >>> 1) * width : (width + 7) >>> 3;
        if (header < 0 || body + (packed ? 0 : bytes) > end) {
            throw ValueReader.tooFew();
        }
        if (packed) {
            // Some writers leave out the padding of the last run.
            left = bytes <= end - body ? (header >>> 1) * Byte.SIZE : (end - body) * Byte.SIZE / width;
            repeated = -1;
            bit = body * Byte.SIZE;
        } else {
            left = header >>> 1;
            repeated = Memory.getLong(body) & ~(-1L << (bytes * Byte.SIZE));
            requireKnown(repeated < limit || left == 0);
        }
        nextRun = Math.min(end, body + bytes);
    }

    private void fill(long target, long bytes) {
        long word = repeated
                * (encoding == Encoding.INT8 ? EACH_BYTE : encoding == Encoding.INT16 ? SHORT_LANES : INT_LANES);
        for (long offset = 0; offset < bytes; offset += Long.BYTES) {
            Memory.putLong(target + offset, word);
        }
    }

    /// Spreads eight values over a word by moving the upper half of them, then of each half, then of each pair.
    /// Adding `bias` carries into a lane's top bit just if its value reaches the limit.
    private boolean unpackBytes(long target, int count) {
        int width = this.width;
        long fours = (1L << (4 * width)) - 1;
        long twos = ((1L << (2 * width)) - 1) * INT_LANES;
        long ones = ((1L << width) - 1) * SHORT_LANES;
        long bias = (0x80 - limit) * EACH_BYTE;
        long from = bit;
        long excess = 0;
        long lanes = 0;
        for (long to = target, last = target + count; to < last; to += Long.BYTES, from += 8L * width) {
            excess |= lanes;
            long word = Memory.getLong(from >>> 3) >>> (from & 7);
            word = (word & fours) | (word >>> (4 * width) & fours) << 32;
            word = (word & twos) | (word >>> (2 * width) & twos) << 16;
            word = (word & ones) | (word >>> width & ones) << 8;
            Memory.putLong(to, word);
            lanes = word + bias;
        }
        return ((excess | ownLanes(lanes, count)) & EACH_BYTE << 7) == 0;
    }

    private boolean unpackShorts(long target, int count) {
        int width = this.width;
        long twos = (1L << (2 * width)) - 1;
        long ones = ((1L << width) - 1) * INT_LANES;
        long bias = (0x8000 - limit) * SHORT_LANES;
        long from = bit;
        long excess = 0;
        long lanes = 0;
        for (long to = target, last = target + 2L * count; to < last; to += Long.BYTES, from += 4L * width) {
            excess |= lanes;
            long word = Memory.getLong(from >>> 3) >>> (from & 7);
            word = (word & twos) | (word >>> (2 * width) & twos) << 32;
            word = (word & ones) | (word >>> width & ones) << 16;
            Memory.putLong(to, word);
            lanes = word + bias;
        }
        return ((excess | ownLanes(lanes, 2 * count)) & SHORT_LANES << 15) == 0;
    }

    /// Clears the lanes of the last word that lie past `bytes` bytes, since they hold padding.
    private static long ownLanes(long lastWord, int bytes) {
        return lastWord & -1L >>> -(bytes * Byte.SIZE);
    }

    private boolean unpackInts(long target, int count) {
        long mask = (1L << width) - 1;
        long largest = limit - 1;
        long from = bit;
        long excess = 0;
        for (int i = 0; i < count; i++, from += width) {
            long value = Memory.getLong(from >>> 3) >>> (from & 7) & mask;
            Memory.putInt(target + 4L * i, (int) value);
            excess |= largest - value;
        }
        return excess >= 0;
    }

    private static void requireKnown(boolean belowLimit) {
        if (!belowLimit) {
            throw FileErrors.damaged("a page has a code or a level that stands for nothing");
        }
    }
}
