package dev.ingot.runtime.nested;

import dev.ingot.runtime.kernel.Hashing;
import java.util.Arrays;

/// A hash set of parts on a [NestedWriter]'s stack, which must stay there while it is used. NULL equals NULL.
public final class PartSet {
    private final NestedWriter stack;
    /// Each holds a part's position plus one.
    private int[] slots = {};
    private int mask;

    PartSet(NestedWriter stack) {
        this.stack = stack;
    }

    void reset(long capacity) {
        int size = Integer.highestOneBit(Math.clamp(capacity, 1, NestedWriter.MOST_PARTS)) * 4;
        if (slots.length < size) {
            slots = new int[size];
        } else {
            Arrays.fill(slots, 0, size, 0);
        }
        mask = size - 1;
    }

    /// Adds a part unless an equal one is there, and says whether it did.
    public boolean add(int part, ValueOrder order) {
        int slot = slotOf(part, order);
        if (slots[slot] != 0) {
            return false;
        }
        slots[slot] = part + 1;
        return true;
    }

    /// The position of the member that equals a part, or -1.
    public int find(int part, ValueOrder order) {
        return slots[slotOf(part, order)] - 1;
    }

    private int slotOf(int part, ValueOrder order) {
        long hash = stack.isNull(part) ? -1 : order.hash(stack.first(part), stack.second(part));
        int slot = (int) (Hashing.mix(hash) >>> Integer.SIZE) & mask;
        while (slots[slot] != 0 && !same(slots[slot] - 1, part, order)) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private boolean same(int one, int other, ValueOrder order) {
        return (stack.isNull(one) || stack.isNull(other))
                ? stack.isNull(one) == stack.isNull(other)
                : order.equal(stack.first(one), stack.second(one), stack.first(other), stack.second(other));
    }
}
