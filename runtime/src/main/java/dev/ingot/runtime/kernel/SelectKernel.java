package dev.ingot.runtime.kernel;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.Selections;

/// Turns a mask into a selection.
public final class SelectKernel {
    /// How many positions past the selected ones may be overwritten.
    public static final int SLACK = Byte.SIZE;

    /// For each value of a byte, eight 32-bit slots that start with the positions of its set bits.
    static final long POSITIONS = positions();

    static final int ENTRY_SHIFT = 5;

    /// With fewer than one row in this many selected, visiting the set bits beats visiting every byte.
    private static final int SPARSITY = 16;

    private static final long TWO_POSITIONS = 1L << Integer.SIZE | 1;

    private SelectKernel() {}

    /// Writes the positions of the `count` bits that are set among a mask's first `rows`.
    public static void select(long mask, int rows, int count, long selection) {
        if (count * SPARSITY < rows) {
            sparse(mask, rows, selection);
        } else if (Simd.ENABLED) {
            VectorSelection.dense(mask, rows, selection);
        } else {
            portableDense(mask, rows, selection);
        }
    }

    /// Writes four positions at a time whether or not there are that many, so that the branch is predictable.
    static void sparse(long mask, int rows, long selection) {
        long next = selection;
        for (int first = 0; first < rows; first += Long.SIZE) {
            long word = Masks.word(mask, first);
            long target = next;
            next += (long) Long.bitCount(word) << 2;
            do {
                for (int slot = 0; slot < 4; slot++) {
                    Selections.put(target, slot, first + Long.numberOfTrailingZeros(word));
                    word &= word - 1;
                }
                target += 4 * Integer.BYTES;
            } while (word != 0);
        }
    }

    static void portableDense(long mask, int rows, long selection) {
        long next = selection;
        for (int first = 0; first < rows; first += Byte.SIZE) {
            int bits = Byte.toUnsignedInt(Memory.getByte(mask + (first >>> 3)));
            long entry = POSITIONS + ((long) bits << ENTRY_SHIFT);
            for (int offset = 0; offset < 1 << ENTRY_SHIFT; offset += Long.BYTES) {
                Memory.putLong(next + offset, Memory.getLong(entry + offset) + first * TWO_POSITIONS);
            }
            next += (long) Integer.bitCount(bits) << 2;
        }
    }

    private static long positions() {
        long table = new Allocator(LimitedBudget.unlimited()).allocateZeroed(256L << ENTRY_SHIFT);
        for (int bits = 0; bits < 256; bits++) {
            int slot = 0;
            for (int rest = bits; rest != 0; rest &= rest - 1) {
                Selections.put(table + ((long) bits << ENTRY_SHIFT), slot++, Integer.numberOfTrailingZeros(rest));
            }
        }
        return table;
    }
}
