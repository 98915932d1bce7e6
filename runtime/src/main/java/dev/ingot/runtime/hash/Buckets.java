package dev.ingot.runtime.hash;

import dev.ingot.runtime.memory.Memory;

/// Open addressing in buckets of one cache line, whose seven tags are matched at once within a 64-bit word.
///
/// ```
/// 0          7        8                            64
/// | 7 tags   | unused | 7 row addresses            |
/// ```
///
/// A tag is seven bits of the hash with the high bit set, or 0 for an empty slot. Slots fill from the first, and a
/// full bucket overflows into the next. A directory is a power of two of buckets, and `mask` is its bytes less one.
final class Buckets {
    static final int BYTES = 64;

    /// The rows that a bucket holds on average at most. About one bucket in ten is then full.
    static final int LOAD = 4;

    private static final long LOW_BITS = 0x0001_0101_0101_0101L;
    private static final long HIGH_BITS = 0x0080_8080_8080_8080L;
    private static final int LAST_TAG_BIT = 55;

    private Buckets() {}

    static long directoryBytes(long rows) {
        return Long.highestOneBit(Math.max(1, Math.ceilDiv(rows, LOAD)) * 2 - 1) * BYTES;
    }

    static long home(long directory, long mask, long hash) {
        return directory + (hash & mask & -BYTES);
    }

    static long after(long directory, long mask, long bucket) {
        return directory + (bucket - directory + BYTES & mask);
    }

    /// A high bit for each slot whose tag may be the hash's. The lowest is never a false one.
    static long matches(long tags, long hash) {
        long difference = tags ^ tag(hash) * LOW_BITS;
        return difference - LOW_BITS & ~difference & HIGH_BITS;
    }

    /// 1 if a row that belongs here may have overflowed, else 0.
    static long isFull(long tags) {
        return tags >>> LAST_TAG_BIT;
    }

    /// The address of the first matching slot, or of the last slot if none matches.
    static long slot(long bucket, long matches) {
        return bucket + 1 + Long.numberOfTrailingZeros(matches | 1L << LAST_TAG_BIT);
    }

    /// The slot of the first row with this key word that comes after the row `previous`, or 0 if there is none.
    /// With `previous` 0, the search starts at the beginning.
    static long find(long directory, long mask, long hash, long word, long previous) {
        boolean passed = previous == 0;
        for (long bucket = home(directory, mask, hash); ; bucket = after(directory, mask, bucket)) {
            long tags = Memory.getLong(bucket);
            for (long matches = matches(tags, hash); matches != 0; matches &= matches - 1) {
                long slot = slot(bucket, matches);
                long row = Memory.getLong(slot);
                if (passed && Memory.getLong(row) == word) {
                    return slot;
                }
                passed |= row == previous;
            }
            if (isFull(tags) == 0) {
                return 0;
            }
        }
    }

    static void add(long directory, long mask, long hash, long row) {
        long bucket = home(directory, mask, hash);
        long tags = Memory.getLong(bucket);
        while (isFull(tags) != 0) {
            bucket = after(directory, mask, bucket);
            tags = Memory.getLong(bucket);
        }
        int shift = Long.SIZE - Long.numberOfLeadingZeros(tags);
        Memory.putLong(bucket, tags | tag(hash) << shift);
        Memory.putLong(bucket + Long.BYTES + shift, row);
    }

    /// Bits that choose neither the bucket (the lowest) nor the partition (the highest).
    private static long tag(long hash) {
        return (hash >>> 40 & 0x7F) | 0x80;
    }
}
