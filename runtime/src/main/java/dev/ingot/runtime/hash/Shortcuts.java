package dev.ingot.runtime.hash;

import dev.ingot.runtime.kernel.Hashing;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.Selections;

/// A direct-mapped table in front of a [Directory] whose keys are few and found often. One multiplication and one
/// comparison settle nearly every word; the rest are left to the directory. A slot is a word and its row's address.
final class Shortcuts {
    /// Beyond this many keys, the slots miss the cache as often as the directory does.
    private static final long MOST_KEYS = 1 << 17;

    /// Making the table pays once each key is looked up this often.
    private static final int LOOKUPS_PER_KEY = 16;

    private static final int SLOT_BYTES = 16;
    private static final int LEAST_SLOTS_PER_KEY = 4;
    private static final int MOST_SLOTS_PER_KEY = 32;
    private static final long ROOMY_SLOTS = 1 << 15;
    private static final int SAMPLE = 32;

    private final long address;
    private final long slots;
    private final int shift;

    Shortcuts(long keys, Allocator allocator) {
        long wanted = Math.clamp(ROOMY_SLOTS, (keys + 1) * LEAST_SLOTS_PER_KEY, (keys + 1) * MOST_SLOTS_PER_KEY);
        slots = Long.highestOneBit(2 * wanted - 1);
        shift = Long.numberOfLeadingZeros(slots - 1);
        address = allocator.allocateZeroed(slots * SLOT_BYTES);
        // An empty slot must hold a word that belongs elsewhere, and zero does for all slots but one.
        long other = 1;
        while (slot(address, shift, other) == slot(address, shift, 0)) {
            other++;
        }
        Memory.putLong(slot(address, shift, 0), other);
    }

    static boolean pay(long keys, long lookups) {
        return keys <= MOST_KEYS && lookups > keys * LOOKUPS_PER_KEY;
    }

    long address() {
        return address;
    }

    boolean isCrowdedBy(long keys) {
        return keys > slots / 2;
    }

    /// Gives a row its word's slot, unless another row has that.
    void add(long row) {
        long word = Memory.getLong(row);
        long slot = slot(address, shift, word);
        if (Memory.getLong(slot + Long.BYTES) == 0) {
            Memory.putLong(slot, word);
            Memory.putLong(slot + Long.BYTES, row);
        }
    }

    /// The word's row, or 0 if it is not here.
    long find(long word) {
        long slot = slot(address, shift, word);
        return Memory.getLong(slot) == word ? Memory.getLong(slot + Long.BYTES) : 0;
    }

    /// Whether a batch's first words are mostly here. Each word that is not costs a mispredicted branch.
    boolean suit(long words, int count, long rows, long misses) {
        int sample = Math.min(count, SAMPLE);
        return find(words, sample, rows, misses) <= sample / 3;
    }

    /// Writes each word's row. The indexes of the words that are not here go to `misses`, and their number is returned.
    ///
    /// The branch makes this over twice as fast as arithmetic does, which would have to wait for each slot's load.
    int find(long words, int count, long rows, long misses) {
        long address = this.address;
        int shift = this.shift;
        int missed = 0;
        for (int i = 0; i < count; i++) {
            long offset = (long) i << 3;
            long word = Memory.getLong(words + offset);
            long slot = slot(address, shift, word);
            Memory.putLong(rows + offset, Memory.getLong(slot + Long.BYTES));
            if (Memory.getLong(slot) != word) {
                Selections.put(misses, missed++, i);
            }
        }
        return missed;
    }

    private static long slot(long address, int shift, long word) {
        return address + (Hashing.spread(word) >>> shift << 4);
    }
}
