package dev.ingot.runtime.filter;

import dev.ingot.runtime.kernel.Masks;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Selections;
import dev.ingot.runtime.vector.Strings;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;

/// Whether a string is one of some constants.
///
/// Each string is summed up in a 64-bit key, of its length and first seven bytes, and the keys are tested as integers.
/// A key is all there is to a short string, so only long strings whose keys pass are compared in full.
final class StringSetMatcher implements ValueMatcher {
    private static final int KEY_BYTES = 7;
    private static final int LONGEST_COUNTED = 255;

    private final NumberMatcher keys;
    private final List<Literal> sortedLongValues = new ArrayList<>();

    StringSetMatcher(List<Bytes> values, Arena constants) {
        List<Long> valueKeys = new ArrayList<>();
        for (Literal value : Literal.of(new TreeSet<>(values), constants)) {
            valueKeys.add(key(value.address(), value.length()));
            if (value.length() > KEY_BYTES) {
                sortedLongValues.add(value);
            }
        }
        keys = IntegerMatchers.of(valueKeys, constants);
    }

    @Override
    public void test(ColumnVector vector, long selection, int count, long mask, Workspace workspace) {
        writeKeys(vector, selection, count, workspace.values);
        keys.testPacked(workspace.values, Long.BYTES, count, mask, workspace);
        if (!sortedLongValues.isEmpty()) {
            confirm(vector, selection, count, mask);
        }
    }

    private static long key(long address, int length) {
        return Memory.getPartialLong(address, Math.min(length, KEY_BYTES)) << Byte.SIZE
                | Math.min(length, LONGEST_COUNTED);
    }

    private static void writeKeys(ColumnVector vector, long selection, int count, long keys) {
        for (int i = 0; i < count; i++) {
            int row = Selections.get(selection, i);
            Memory.putLong(keys + 8L * i, key(Strings.address(vector, row), Strings.length(vector, row)));
        }
    }

    private void confirm(ColumnVector vector, long selection, int count, long mask) {
        for (int first = 0; first < count; first += Long.SIZE) {
            for (long word = Masks.word(mask, first); word != 0; word &= word - 1) {
                int i = first + Long.numberOfTrailingZeros(word);
                int row = Selections.get(selection, i);
                int length = Strings.length(vector, row);
                if (length > KEY_BYTES && !isLongValue(Strings.address(vector, row), length)) {
                    Bitmaps.clear(mask, i);
                }
            }
        }
    }

    private boolean isLongValue(long address, int length) {
        int low = 0;
        int high = sortedLongValues.size() - 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            Literal value = sortedLongValues.get(middle);
            if (Strings.compare(value.address(), value.length(), address, length) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        Literal value = sortedLongValues.get(low);
        return value.length() == length && value.isAt(address);
    }
}
