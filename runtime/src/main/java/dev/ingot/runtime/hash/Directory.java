package dev.ingot.runtime.hash;

import dev.ingot.runtime.kernel.Hashing;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.memory.Prefetch;
import java.util.function.LongConsumer;

/// Open addressing in buckets of one cache line, whose seven tags are matched at once within a 64-bit word.
///
/// ```
/// 0          7        8                            64
/// | 7 tags   | unused | 7 row addresses            |
/// ```
///
/// A tag is the lowest seven bits of the hash with the high bit set, or 0 for an empty slot. Slots fill from the first,
/// and a full bucket overflows into the next of its partition. Partitions go by a hash's highest bits. A directory
/// without them uses low bits instead, or rows that come a partition at a time would all crowd into a corner of it.
///
/// @param shift brings the bits of a hash that choose its bucket to where they are its offset
/// @param partitionMask the bytes of one partition, less one
record Directory(long address, long bytes, int shift, long partitionMask) {
    private static final int BUCKET = 64;

    /// The rows that a bucket holds on average at most. About one bucket in ten is then full.
    private static final int LOAD = 4;

    /// A directory up to this size is kept half as full, since room is cheap and a second probe is not.
    private static final long SMALL_BYTES = 256 << 10;

    /// Above this size, lookups mostly miss the processor's own caches.
    private static final long CACHED_BYTES = 512 << 10;

    private static final long LOW_BITS = 0x0001_0101_0101_0101L;
    private static final long HIGH_BITS = 0x0080_8080_8080_8080L;
    private static final int LAST_TAG_BIT = 55;

    /// A directory for `rows` rows, whose partitions are yet to be cleared.
    static Directory allocate(long rows, int partitionBits, Allocator allocator) {
        long bytes = Long.highestOneBit(Math.max(1, Math.ceilDiv(rows, LOAD)) * 2 - 1) * BUCKET;
        bytes *= bytes <= SMALL_BYTES ? 2 : 1;
        return new Directory(
                allocator.allocate(bytes),
                bytes,
                partitionBits == 0 ? 1 : Long.numberOfLeadingZeros(bytes - 1),
                (bytes >> partitionBits) - 1);
    }

    long capacity() {
        return bytes / BUCKET * (bytes <= SMALL_BYTES ? LOAD / 2 : LOAD);
    }

    void clear(int partition) {
        Memory.fill(address + partition * (partitionMask + 1), partitionMask + 1, (byte) 0);
    }

    /// Writes, for each hash, the row that most likely has its word, or 0 if surely none does.
    void findCandidates(long hashes, int count, long candidates) {
        boolean uncached = bytes > CACHED_BYTES;
        if (uncached) {
            touchBuckets(hashes, count, candidates);
        }
        matchTags(hashes, count, candidates);
        if (uncached) {
            touchRows(candidates, count);
        }
    }

    /// The slot of the first row with this key word that comes after the row `previous`, or 0 if there is none.
    /// With `previous` 0, the search starts at the beginning.
    long find(long hash, long word, long previous) {
        boolean passed = previous == 0;
        for (long bucket = home(address, shift, bytes - BUCKET, hash); ; bucket = after(bucket)) {
            long tags = Memory.getLong(bucket);
            for (long matches = matches(tags, hash); matches != 0; matches &= matches - 1) {
                long slot = slot(bucket, matches);
                long row = Memory.getLong(slot);
                if (passed && Memory.getLong(row) == word) {
                    return slot;
                }
                passed |= row == previous;
            }
            if (!isFull(tags)) {
                return 0;
            }
        }
    }

    /// The first row with this key word, or 0.
    long first(long word) {
        long slot = find(Hashing.mix(word), word, 0);
        return slot == 0 ? 0 : Memory.getLong(slot);
    }

    void add(long hash, long row) {
        long bucket = home(address, shift, bytes - BUCKET, hash);
        long tags = Memory.getLong(bucket);
        while (isFull(tags)) {
            bucket = after(bucket);
            tags = Memory.getLong(bucket);
        }
        int taken = Long.SIZE - Long.numberOfLeadingZeros(tags);
        Memory.putLong(bucket, tags | ((hash & 0x7F) | 0x80) << taken);
        Memory.putLong(bucket + Long.BYTES + taken, row);
    }

    /// Adds every row to a larger directory.
    void copyTo(Directory larger) {
        forEachRow(row -> larger.add(Hashing.mix(Memory.getLong(row)), row));
    }

    Shortcuts shortcuts(long keys, Allocator allocator) {
        Shortcuts shortcuts = new Shortcuts(keys, allocator);
        // Of several rows with one word, a search must start at the one that comes first here.
        forEachRow(row -> shortcuts.add(first(Memory.getLong(row))));
        return shortcuts;
    }

    private void forEachRow(LongConsumer action) {
        for (long bucket = address; bucket < address + bytes; bucket += BUCKET) {
            long slot = bucket;
            for (long tags = Memory.getLong(bucket); tags != 0; tags >>>= Byte.SIZE) {
                slot += Long.BYTES;
                action.accept(Memory.getLong(slot));
            }
        }
    }

    /// A [Prefetch] of each hash's bucket.
    private void touchBuckets(long hashes, int count, long scratch) {
        long address = this.address;
        int shift = this.shift;
        long mask = bytes - BUCKET;
        for (int i = 0; i < count; i++) {
            long offset = (long) i << 3;
            Memory.putLong(
                    scratch + offset, Memory.getLong(home(address, shift, mask, Memory.getLong(hashes + offset))));
        }
    }

    private void touchRows(long rows, int count) {
        long harmless = address;
        long seen = 0;
        for (int i = 0; i < count; i++) {
            long row = Memory.getLong(rows + ((long) i << 3));
            seen |= Memory.getLong(row | (harmless & (row - 1) >> 63));
        }
        Prefetch.keep(seen);
    }

    /// With no tag matching, this loads the last slot, which is 0 unless the bucket is full and may have overflowed.
    private void matchTags(long hashes, int count, long candidates) {
        long address = this.address;
        int shift = this.shift;
        long mask = bytes - BUCKET;
        for (int i = 0; i < count; i++) {
            long offset = (long) i << 3;
            long hash = Memory.getLong(hashes + offset);
            long bucket = home(address, shift, mask, hash);
            Memory.putLong(candidates + offset, Memory.getLong(slot(bucket, matches(Memory.getLong(bucket), hash))));
        }
    }

    private static long home(long address, int shift, long mask, long hash) {
        return address + (hash >>> shift & mask);
    }

    private long after(long bucket) {
        long offset = bucket - address;
        return address + (offset & ~partitionMask) + ((offset + BUCKET) & partitionMask);
    }

    /// A high bit for each slot whose tag may be the hash's. The lowest is never a false one.
    private static long matches(long tags, long hash) {
        long difference = tags ^ ((hash & 0x7F) | 0x80) * LOW_BITS;
        return (difference - LOW_BITS) & ~difference & HIGH_BITS;
    }

    private static boolean isFull(long tags) {
        return tags >>> LAST_TAG_BIT != 0;
    }

    /// The address of the first matching slot, or of the last slot if none matches.
    private static long slot(long bucket, long matches) {
        return bucket + 1 + Long.numberOfTrailingZeros(matches | 1L << LAST_TAG_BIT);
    }
}
