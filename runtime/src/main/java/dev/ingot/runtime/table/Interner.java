package dev.ingot.runtime.table;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.vector.Strings;
import java.util.Arrays;

/// Numbers distinct strings in the order of their first sight, and keeps a copy of each. For one thread.
final class Interner {
    private static final int FIRST_CAPACITY = 16;

    private final Arena arena;

    /// Open addressing, at most half full. A slot holds a code plus one, or 0.
    private int[] slots = new int[2 * FIRST_CAPACITY];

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
        int slot = slotOf(address, length);
        if (slots[slot] != 0) {
            return slots[slot] - 1;
        }
        addresses[size] = arena.copyOf(address, length);
        lengths[size] = length;
        bytes += length;
        slots[slot] = ++size;
        if (size == addresses.length) {
            grow();
        }
        return size - 1;
    }

    /// The slot that holds a string, or else the empty one where it belongs.
    private int slotOf(long address, int length) {
        int mask = slots.length - 1;
        int slot = (int) Strings.hash(address, length) & mask;
        for (int held = slots[slot]; held != 0; held = slots[slot]) {
            if (Strings.equal(addresses[held - 1], lengths[held - 1], address, length)) {
                break;
            }
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void grow() {
        addresses = Arrays.copyOf(addresses, 2 * size);
        lengths = Arrays.copyOf(lengths, 2 * size);
        slots = new int[4 * size];
        for (int code = 0; code < size; code++) {
            slots[slotOf(addresses[code], lengths[code])] = code + 1;
        }
    }
}
