package dev.ingot.runtime.sort;

import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.row.RowBytes;
import dev.ingot.runtime.row.RowPage;
import dev.ingot.runtime.store.KeptRows;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Selections;
import dev.ingot.runtime.vector.Strings;
import dev.ingot.runtime.vector.Views;
import java.util.Arrays;
import java.util.List;
import org.agrona.collections.IntArrayList;

/// How the sorter lays out a row: each column's value as a vector would hold it, with padding only at the end.
///
/// ```
/// | value 0 | 1 if NULL, else 0 | value 1 | value 2 | 1 if NULL, else 0 | ...
/// ```
///
/// Only a nullable column has the flag. Strings are [Views].
public final class RowLayout {
    private final List<ColumnFormat> formats;
    private final Encoding[] encodings;
    private final int[] offsets;
    private final int[] transientStrings;
    private final int width;

    RowLayout(List<ColumnFormat> formats) {
        this.formats = formats;
        this.encodings = new Encoding[formats.size()];
        this.offsets = new int[formats.size()];
        IntArrayList strings = new IntArrayList();
        int offset = 0;
        for (int column = 0; column < offsets.length; column++) {
            ColumnFormat format = formats.get(column);
            encodings[column] = KeptRows.encodingOf(format.encoding());
            offsets[column] = offset;
            offset += encodings[column].width() + (isNullable(column) ? 1 : 0);
            if (encodings[column] == Encoding.VIEWS && !format.guarantees().stable()) {
                strings.addInt(column);
            }
        }
        this.transientStrings = strings.toIntArray();
        this.width = RowBytes.padded(Math.max(1, offset));
    }

    public List<ColumnFormat> formats() {
        return formats;
    }

    int width() {
        return width;
    }

    public Encoding encoding(int column) {
        return encodings[column];
    }

    public int valueOffset(int column) {
        return offsets[column];
    }

    public boolean isNullable(int column) {
        return formats.get(column).guarantees().nullable();
    }

    /// Where a column's flag lies, or -1 if it has none.
    public int flagOffset(int column) {
        return isNullable(column) ? offsets[column] + encodings[column].width() : -1;
    }

    public static boolean isNull(long row, int flagOffset) {
        return flagOffset >= 0 && Memory.getByte(row + flagOffset) != 0;
    }

    /// Writes the batch's selected rows one after another from `rows`. Their strings still point into the batch.
    void scatter(Batch batch, long selection, int count, long rows) {
        for (int column = 0; column < offsets.length; column++) {
            ColumnVector vector = batch.columns().get(column);
            int valueWidth = encodings[column].width();
            boolean nullable = isNullable(column);
            long slot = rows + offsets[column];
            if (!nullable && vector.encoding() != Encoding.OFFSETS) {
                scatterValues(vector.values(), selection, count, slot, valueWidth);
                continue;
            }
            for (int i = 0; i < count; i++, slot += width) {
                int position = Selections.get(selection, i);
                boolean isNull = vector.isNull(position);
                if (nullable) {
                    Memory.putByte(slot + valueWidth, (byte) (isNull ? 1 : 0));
                }
                if (vector.encoding() != Encoding.OFFSETS) {
                    copyValue(vector.values() + (long) position * valueWidth, slot, valueWidth);
                } else if (!isNull) {
                    Views.put(slot, Strings.address(vector, position), Strings.length(vector, position));
                }
            }
        }
    }

    /// Points the rows' strings at copies in `arena`, unless they are stable.
    void keepStrings(RowPage rows, Arena arena) {
        for (long row = rows.address(); transientStrings.length > 0 && row < rows.end(); row += width) {
            keepStrings(row, arena);
        }
    }

    private void keepStrings(long row, Arena arena) {
        for (int column : transientStrings) {
            keepString(row, column, arena);
        }
    }

    private void keepString(long row, int column, Arena arena) {
        if (!isNull(row, flagOffset(column))) {
            long view = row + offsets[column];
            Memory.putLong(view + Views.ADDRESS_OFFSET, arena.copyOf(Views.address(view), Views.length(view)));
        }
    }

    /// The length of a row's strings that are not stable.
    long transientBytes(long row) {
        long bytes = 0;
        for (int column : transientStrings) {
            bytes += isNull(row, flagOffset(column)) ? 0 : Views.length(row + offsets[column]);
        }
        return bytes;
    }

    /// Copies those strings to just after the rows, and turns their addresses into offsets from the first row.
    void packStrings(RowPage rows) {
        long next = rows.end();
        for (long row = rows.address(); transientStrings.length > 0 && row < rows.end(); row += width) {
            for (int column : transientStrings) {
                if (!isNull(row, flagOffset(column))) {
                    long view = row + offsets[column];
                    Memory.copy(Views.address(view), next, Views.length(view));
                    Memory.putLong(view + Views.ADDRESS_OFFSET, next - rows.address());
                    next += Views.length(view);
                }
            }
        }
    }

    /// Turns those offsets into addresses again, wherever the rows now lie.
    void unpackStrings(RowPage rows) {
        for (int column : transientStrings) {
            for (long view = rows.address() + offsets[column]; view < rows.end(); view += width) {
                Memory.putLong(view + Views.ADDRESS_OFFSET, rows.address() + Views.address(view));
            }
        }
    }

    /// Copies a row, and those of its strings that are keys.
    long copyKeys(long row, List<SortKey> keys, Arena arena) {
        long copy = arena.copyOf(row, width);
        for (SortKey key : keys) {
            if (Arrays.binarySearch(transientStrings, key.column()) >= 0) {
                keepString(copy, key.column(), arena);
            }
        }
        return copy;
    }

    /// Copies a row and its strings.
    long copy(long row, Arena arena) {
        long copy = arena.copyOf(row, width);
        keepStrings(copy, arena);
        return copy;
    }

    /// Fills `values`, and `validity` if the column is nullable, from `count` adjacent rows.
    ColumnVector gather(int column, long rows, int count, long values, long validity) {
        int valueWidth = encodings[column].width();
        int valueOffset = offsets[column];
        for (int i = 0; i < count; i++) {
            copyValue(rows + (long) i * width + valueOffset, values + (long) i * valueWidth, valueWidth);
        }
        boolean hasNull = isNullable(column) && gatherValidity(flagOffset(column), rows, count, validity);
        return new ColumnVector(
                encodings[column],
                values,
                hasNull ? validity : 0,
                0,
                formats.get(column).dictionary());
    }

    private void scatterValues(long values, long selection, int count, long slots, int valueWidth) {
        long stride = width;
        for (int i = 0; i < count; i++) {
            copyValue(values + (long) Selections.get(selection, i) * valueWidth, slots + i * stride, valueWidth);
        }
    }

    private boolean gatherValidity(int flagOffset, long rows, int count, long validity) {
        int anyNulls = 0;
        for (int first = 0; first < count; first += Byte.SIZE) {
            int nulls = 0;
            for (int i = Math.min(count, first + Byte.SIZE) - 1; i >= first; i--) {
                nulls = nulls << 1 | Memory.getByte(rows + (long) i * width + flagOffset);
            }
            Memory.putByte(validity + first / Byte.SIZE, (byte) ~nulls);
            anyNulls |= nulls;
        }
        return anyNulls != 0;
    }

    /// Tests rather than a switch, since the JIT moves those out of the loop around it.
    private static void copyValue(long from, long to, int width) {
        if (width >= Long.BYTES) {
            Memory.putLong(to, Memory.getLong(from));
            if (width > Long.BYTES) {
                Memory.putLong(to + Long.BYTES, Memory.getLong(from + Long.BYTES));
            }
        } else if (width == Integer.BYTES) {
            Memory.putInt(to, Memory.getInt(from));
        } else if (width == Short.BYTES) {
            Memory.putShort(to, Memory.getShort(from));
        } else {
            Memory.putByte(to, Memory.getByte(from));
        }
    }
}
