package dev.ingot.formats.parquet;

import dev.ingot.formats.file.OutputBuffer;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Strings;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/// Numbers the distinct values of a chunk, unless there are too many for codes to pay.
final class ChunkDictionary {
    private static final int MAX_ENTRIES = 24_576;
    private static final int MAX_BYTES = 1 << 20;

    /// If hardly any of the first values repeat, there are far more distinct ones than a dictionary may have.
    private static final int SAMPLE = 4096;

    private static final int HOPELESS_ENTRIES = SAMPLE - SAMPLE / 16;

    /// Unknown outside the process, so that no data can be made to collide.
    private static final long MULTIPLIER = new SplittableRandom().nextLong() | 1;

    private final int length;
    private final int limit;
    private final int shift;

    /// Open addressing, less than half full. A slot holds a code plus one, or 0.
    private final short[] slots;

    /// A number or a short string is its own key. A longer string has a hash, and an address to compare it at.
    private final long[] keys;

    private final long[] addresses;
    private final OutputBuffer entries;
    private final long codes;
    private int size;

    private ChunkDictionary(FileColumn.Leaf leaf, int values, Allocator allocator) {
        length = leaf.length();
        limit = Math.min(MAX_ENTRIES, values / 2);
        slots = new short[4 * Integer.highestOneBit(limit)];
        shift = Long.SIZE - Integer.numberOfTrailingZeros(slots.length);
        keys = new long[limit];
        addresses = new long[isNumber() ? 0 : limit];
        entries = new OutputBuffer(allocator);
        codes = new Buffer(allocator).reserve((long) values * Short.BYTES);
        Memory.fill(codes + (long) values * Short.BYTES, HybridWriter.PADDING, (byte) 0);
    }

    static @Nullable ChunkDictionary of(FileColumn.Leaf leaf, List<Entries> parts, Allocator allocator) {
        int values = parts.stream().mapToInt(Entries::valueCount).sum();
        if (leaf.physical() == PhysicalType.BOOLEAN || values < 2) {
            return null;
        }
        ChunkDictionary dictionary = new ChunkDictionary(leaf, values, allocator);
        Optional<Long> base = dictionary.denseBase(leaf, parts);
        long done = 0;
        for (Entries part : parts) {
            long target = dictionary.codes + done * Short.BYTES;
            boolean fits = base.isPresent()
                    ? dictionary.addDense(part, base.get(), target)
                    : dictionary.isNumber() ? dictionary.addNumbers(part, target) : dictionary.addStrings(part, target);
            done += part.valueCount();
            if (!fits || (done <= SAMPLE && dictionary.size > HOPELESS_ENTRIES)) {
                return null;
            }
        }
        return dictionary;
    }

    int size() {
        return size;
    }

    /// In the PLAIN encoding.
    OutputBuffer entries() {
        return entries;
    }

    /// A code of two bytes for each value of the chunk.
    long codes() {
        return codes;
    }

    private boolean isNumber() {
        return length == Integer.BYTES || length == Long.BYTES;
    }

    /// The least of integers that lie so close together that each has a slot of its own.
    private Optional<Long> denseBase(FileColumn.Leaf leaf, List<Entries> parts) {
        return Extremes.integerSpan(leaf, parts)
                .filter(range -> range.size() <= slots.length)
                .map(Range::min);
    }

    private boolean addDense(Entries part, long base, long target) {
        short[] slots = this.slots;
        long values = part.values();
        for (int i = 0; i < part.valueCount(); i++) {
            long key = Integers.get(values, length, i);
            int slot = (int) (key - base);
            if (slots[slot] == 0 && !insert(slot, key, values + (long) i * length, length)) {
                return false;
            }
            Memory.putShort(target + 2L * i, (short) (slots[slot] - 1));
        }
        return true;
    }

    private boolean addNumbers(Entries part, long target) {
        short[] slots = this.slots;
        long[] keys = this.keys;
        long values = part.values();
        for (int i = 0; i < part.valueCount(); i++) {
            long key = Integers.get(values, length, i);
            int slot = slotOf(key);
            while (slots[slot] != 0 && keys[slots[slot] - 1] != key) {
                slot = (slot + 1) & (slots.length - 1);
            }
            if (slots[slot] == 0 && !insert(slot, key, values + (long) i * length, length)) {
                return false;
            }
            Memory.putShort(target + 2L * i, (short) (slots[slot] - 1));
        }
        return true;
    }

    /// A string is taken with the length before it, and a wide decimal as a string without one.
    private boolean addStrings(Entries part, long target) {
        short[] slots = this.slots;
        long value = part.values();
        for (int i = 0; i < part.valueCount(); i++) {
            int own = length > 0 ? length : Memory.getInt(value);
            if (own > MAX_BYTES) {
                return false;
            }
            int bytes = length > 0 ? length : Integer.BYTES + own;
            boolean exact = own < Long.BYTES;
            long key = exact
                    ? (Memory.getLong(value + Integer.BYTES) & ~(-1L << (own * Byte.SIZE))) | (long) own << 56
                    : Strings.hash(value, bytes) | Long.MIN_VALUE;
            int slot = slotOf(key);
            while (slots[slot] != 0
                    && !(keys[slots[slot] - 1] == key && (exact || isAt(addresses[slots[slot] - 1], value, bytes)))) {
                slot = (slot + 1) & (slots.length - 1);
            }
            if (slots[slot] == 0 && !insert(slot, key, value, bytes)) {
                return false;
            }
            Memory.putShort(target + 2L * i, (short) (slots[slot] - 1));
            value += bytes;
        }
        return true;
    }

    private static boolean isAt(long entry, long value, int bytes) {
        return Memory.getInt(entry) == Memory.getInt(value) && Strings.equal(entry, value, bytes);
    }

    private int slotOf(long key) {
        long mixed = key * MULTIPLIER;
        return (int) (((mixed ^ mixed >>> 32) * MULTIPLIER) >>> shift);
    }

    private boolean insert(int slot, long key, long value, int bytes) {
        if (size == limit || entries.size() + bytes > MAX_BYTES) {
            return false;
        }
        Strings.copy(value, entries.extend(bytes), bytes);
        if (!isNumber()) {
            addresses[size] = value;
        }
        keys[size] = key;
        slots[slot] = (short) ++size;
        return true;
    }
}
