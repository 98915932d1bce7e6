package dev.ingot.runtime.table;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.vector.Strings;
import java.util.Arrays;

/// Numbers distinct strings in the order of their first sight, and keeps a copy of each. For one thread.
final class Interner {
    private static final int FIRST_CAPACITY = 16;

    private final Arena arena;

    /// Open addressing, at most half full. A slot holds 32 bits of a hash above a code plus one, or 0, so that
    /// neither a collision nor growing has to visit a string.
    private long[] slots = new long[2 * FIRST_CAPACITY];

    private long[] addresses = new long[FIRST_CAPACITY];
    private int[] lengths = new int[FIRST_CAPACITY];
    private int size;
    private long bytes;

    Interner(Allocator allocator) {
        arena = new Arena(allocator);
    }

    int size() {
        return size;
    }

    long bytes() {
        return bytes;
    }

    long address(int code) {
        return addresses[code];
    }

    int length(int code) {
        return lengths[code];
    }

    int intern(long address, int length) {
        int hash = (int) Strings.hash(address, length);
        int mask = slots.length - 1;
        int slot = hash & mask;
        for (long held = slots[slot]; held != 0; held = slots[slot]) {
            int code = (int) held - 1;
            if (hashOf(held) == hash && Strings.equal(addresses[code], lengths[code], address, length)) {
                return code;
            }
            slot = (slot + 1) & mask;
        }
        addresses[size] = arena.copyOf(address, length);
        lengths[size] = length;
        bytes += length;
        slots[slot] = (long) hash << Integer.SIZE | ++size;
        if (size == addresses.length) {
            grow();
        }
        return size - 1;
    }

    private static int hashOf(long slot) {
        return (int) (slot >>> Integer.SIZE);
    }

    private void grow() {
        addresses = Arrays.copyOf(addresses, 2 * size);
        lengths = Arrays.copyOf(lengths, 2 * size);
        long[] old = slots;
        slots = new long[4 * size];
        int mask = slots.length - 1;
        for (long held : old) {
            if (held != 0) {
                int slot = hashOf(held) & mask;
                while (slots[slot] != 0) {
                    slot = (slot + 1) & mask;
                }
                slots[slot] = held;
            }
        }
    }
}
