package dev.ingot.runtime.hash;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Dictionary;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Selections;
import java.util.List;
import java.util.Objects;

/// Picks one row of a batch for each combination of codes, where columns come with small dictionaries that last only a
/// while, as those of Parquet's chunks do. Only those rows need their groups looked up. For one thread.
public final class Representatives {
    /// Picking pays if there are at least this many rows for each possible combination.
    private static final int ROWS_PER_COMBINATION = 2;

    /// For each row, its codes as one number.
    private final long combinations;
    /// For each combination, its place among the picked rows, or -1.
    private final long places;
    /// The positions of the picked rows.
    private final long picked;
    /// For each row, the address of its group.
    private final long groups;

    private long selection;

    public Representatives(Allocator allocator, int batchRows) {
        combinations = allocator.allocate((long) batchRows * Integer.BYTES);
        places = allocator.allocate((long) batchRows * Integer.BYTES);
        picked = allocator.allocate((long) batchRows * Integer.BYTES);
        groups = allocator.allocate((long) batchRows * Long.BYTES);
    }

    /// Picks from the `count` rows of `all`, and returns how many it has: every one, unless the columns are so coded.
    public int pick(List<ColumnVector> columns, long all, int count) {
        selection = all;
        long possible = 1;
        for (ColumnVector column : columns) {
            Dictionary dictionary = column.dictionary();
            possible *= dictionary == null ? count : dictionary.size() + 1L;
            if (possible * ROWS_PER_COMBINATION > count) {
                return count;
            }
        }
        Memory.fill(combinations, (long) count * Integer.BYTES, (byte) 0);
        columns.forEach(column -> combine(column, all, count));
        Memory.fill(places, possible * Integer.BYTES, (byte) -1);
        selection = picked;
        int found = 0;
        for (int i = 0; i < count; i++) {
            int combination = Selections.get(combinations, i);
            if (Selections.get(places, combination) < 0) {
                Selections.put(places, combination, found);
                Selections.put(picked, found++, Selections.get(all, i));
            }
        }
        return found;
    }

    /// The positions of the rows that were picked.
    public long selection() {
        return selection;
    }

    /// Given the group of each picked row, lists that of each of the `count` rows that they were picked from.
    public long spread(long pickedGroups, int count) {
        if (selection != picked) {
            return pickedGroups;
        }
        for (int i = 0; i < count; i++) {
            long place = Selections.get(places, Selections.get(combinations, i));
            Memory.putLong(groups + 8L * i, Memory.getLong(pickedGroups + 8 * place));
        }
        return groups;
    }

    private void combine(ColumnVector column, long all, int count) {
        int nullCode = Objects.requireNonNull(column.dictionary()).size();
        long codes = column.values();
        int width = column.encoding().width();
        for (int i = 0; i < count; i++) {
            int row = Selections.get(all, i);
            int code = column.isNull(row) ? nullCode : (int) Integers.get(codes, width, row);
            Selections.put(combinations, i, Selections.get(combinations, i) * (nullCode + 1) + code);
        }
    }
}
