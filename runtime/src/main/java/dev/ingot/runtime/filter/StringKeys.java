package dev.ingot.runtime.filter;

import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Selections;
import dev.ingot.runtime.vector.Strings;
import dev.ingot.runtime.vector.Views;

/// Sums strings up in 64-bit keys, so that integer kernels can rule most of them out without a branch.
///
/// A key is a [Strings#prefixWord] of these `bytes` and `longest`.
record StringKeys(int bytes, int longest) {
    static final int MOST_BYTES = 7;

    long of(long address, int length) {
        return Strings.prefixWord(address, length, bytes, longest);
    }

    /// Writes the keys of the selected rows side by side.
    void write(ColumnVector vector, long selection, int count, long keys) {
        if (vector.encoding() == Encoding.OFFSETS && bytes == 0) {
            fromLengths(vector.values(), selection, count, keys);
        } else if (vector.encoding() == Encoding.OFFSETS) {
            fromOffsets(vector.values(), vector.bytes(), selection, count, keys);
        } else {
            fromViews(vector.values(), selection, count, keys);
        }
    }

    /// Reads no text, and has no branch that a mix of empty and other strings would defeat.
    private void fromLengths(long offsets, long selection, int count, long keys) {
        int cap = longest;
        for (int i = 0; i < count; i++) {
            long offset = offsets + 4L * Selections.get(selection, i);
            Memory.putLong(keys + 8L * i, Math.min(Memory.getInt(offset + 4) - Memory.getInt(offset), cap));
        }
    }

    private void fromOffsets(long offsets, long text, long selection, int count, long keys) {
        int keyBytes = bytes;
        int cap = longest;
        for (int i = 0; i < count; i++) {
            long offset = offsets + 4L * Selections.get(selection, i);
            int start = Memory.getInt(offset);
            Memory.putLong(
                    keys + 8L * i, Strings.prefixWord(text + start, Memory.getInt(offset + 4) - start, keyBytes, cap));
        }
    }

    private void fromViews(long views, long selection, int count, long keys) {
        int keyBytes = bytes;
        int cap = longest;
        for (int i = 0; i < count; i++) {
            long view = views + (long) Views.BYTES * Selections.get(selection, i);
            Memory.putLong(keys + 8L * i, Strings.prefixWord(Views.address(view), Views.length(view), keyBytes, cap));
        }
    }
}
