package dev.ingot.runtime.range;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.sort.Gallop;
import dev.ingot.runtime.sort.RowColumn;
import dev.ingot.runtime.type.CompareOp;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Finds the rows of a join's build side that have a key word and satisfy one or two inequalities, in logarithmic time
/// for each. It is read-only, and any thread may use it.
///
/// Rows are sorted by word and then by the first inequality, easiest first, so a binary search finds the last that
/// satisfies it and all before that one do too. Going back from there, rows that fail the second are skipped: each row
/// points at the nearest before it that does better, and has a longer jump along that path, as in a skew-binary list.
///
/// A probe row's search lies in a *slot*. A limit is a value in its column's encoding, with a byte that says if it is
/// [#KNOWN], [#UNKNOWN] or [#NULL].
///
/// ```
/// 0               24               48
/// | first limit   | second limit   | index of the row found last |
/// ```
public final class RangeIndex {
    public static final int LIMIT_BYTES = 24;
    public static final int STATE_OFFSET = 16;
    public static final int SLOT_BYTES = 2 * LIMIT_BYTES + Long.BYTES;

    public static final int KNOWN = 0;
    /// Computing the limit failed. Every row is a candidate, and the join's own condition raises the error if it must.
    public static final int UNKNOWN = 1;
    public static final int NULL = 2;

    private static final int CURSOR_OFFSET = 2 * LIMIT_BYTES;
    private static final int NONE = -1;
    private static final int BETTER = 0;
    private static final int JUMP = 1;
    private static final int DEPTH = 2;
    private static final int LINKS = 3;

    /// `column op limit`. A NULL in the column stands for a value that could not be computed, and satisfies it.
    public record Test(RowColumn column, CompareOp op) {
        /// Whether lesser values satisfy it more easily.
        public static boolean favoursLess(CompareOp op) {
            return op == CompareOp.LESS || op == CompareOp.LESS_OR_EQUAL;
        }

        boolean holds(int row, long limit) {
            if (column.isNull(row) || Memory.getByte(limit + STATE_OFFSET) == UNKNOWN) {
                return true;
            }
            int order = column.compare(row, limit);
            return order == 0
                    ? op == CompareOp.LESS_OR_EQUAL || op == CompareOp.GREATER_OR_EQUAL
                    : (order < 0) == favoursLess(op);
        }

        /// Rises along the order in which values are ever harder to satisfy it.
        double difficulty(long value) {
            return favoursLess(op) ? column.magnitude(value) : -column.magnitude(value);
        }

        boolean isBetter(int row, int other) {
            if (column.isNull(row) || column.isNull(other)) {
                return !column.isNull(other);
            }
            int order = column.compare(row, column.at(other));
            return favoursLess(op) ? order < 0 : order > 0;
        }
    }

    private final int rows;
    private final RowColumn entries;
    private final @Nullable RowColumn words;
    private final Test first;
    private final @Nullable Test second;
    private final long links;
    private final @Nullable Guesses guesses;

    /// @param entries the address of each row in the join's table
    /// @param words null for a join without keys
    public RangeIndex(int rows, RowColumn entries, @Nullable RowColumn words, List<Test> tests, Allocator allocator) {
        this.rows = rows;
        this.entries = entries;
        this.words = words;
        this.first = tests.getFirst();
        this.second = tests.size() > 1 ? tests.get(1) : null;
        this.links = second == null ? 0 : allocator.allocate((long) rows * LINKS * Integer.BYTES);
        for (int row = 0; second != null && row < rows; row++) {
            link(row, second);
        }
        RowColumn values = first.column();
        guesses = words != null
                ? null
                : new Guesses(
                        Gallop.first(0, rows, 0, row -> !values.isNull(row)),
                        rows,
                        row -> first.difficulty(values.at(row)),
                        allocator);
    }

    /// The first candidate for the limits in `slot`, or 0.
    ///
    /// @param sameKey a row of the join's table that has the wanted word, or 0 if none has
    public long first(long sameKey, long slot) {
        if (sameKey == 0
                || Memory.getByte(slot + STATE_OFFSET) == NULL
                || (second != null && Memory.getByte(slot + LIMIT_BYTES + STATE_OFFSET) == NULL)) {
            return 0;
        }
        if (guesses != null) {
            int guess = Memory.getByte(slot + STATE_OFFSET) == UNKNOWN ? rows : guesses.row(first.difficulty(slot));
            return settle(Gallop.first(0, rows, guess, row -> !first.holds(row, slot)) - 1, slot);
        }
        long word = Memory.getLong(sameKey);
        int low = 0;
        int high = rows;
        while (low < high) {
            int middle = (low + high) >>> 1;
            long found = word(middle);
            if (found == word ? first.holds(middle, slot) : found < word) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return settle(low > 0 && word(low - 1) == word ? low - 1 : NONE, slot);
    }

    /// The candidate after the one that was last given for `slot`, or 0.
    public long next(long slot) {
        return settle(previous(Memory.getInt(slot + CURSOR_OFFSET)), slot);
    }

    /// Goes back from `row` to the nearest that satisfies the second test.
    private long settle(int row, long slot) {
        long limit = slot + LIMIT_BYTES;
        while (second != null && row != NONE && !second.holds(row, limit)) {
            int jump = get(row, JUMP);
            row = jump == NONE || !second.holds(jump, limit) ? jump : get(row, BETTER);
        }
        Memory.putInt(slot + CURSOR_OFFSET, row);
        return row == NONE ? 0 : entries.low(row);
    }

    private void link(int row, Test test) {
        int better = previous(row);
        while (better != NONE && !test.isBetter(better, row)) {
            better = get(better, BETTER);
        }
        int once = better == NONE ? NONE : get(better, JUMP);
        int twice = once == NONE ? NONE : get(once, JUMP);
        boolean doubles = once != NONE && twice != NONE && depth(better) - depth(once) == depth(once) - depth(twice);
        put(row, BETTER, better);
        put(row, JUMP, doubles ? twice : better);
        put(row, DEPTH, better == NONE ? 0 : depth(better) + 1);
    }

    private int previous(int row) {
        return row > 0 && word(row - 1) == word(row) ? row - 1 : NONE;
    }

    private long word(int row) {
        return words == null ? 0 : words.low(row);
    }

    private int depth(int row) {
        return get(row, DEPTH);
    }

    private int get(int row, int link) {
        return Memory.getInt(links + ((long) row * LINKS + link) * Integer.BYTES);
    }

    private void put(int row, int link, int value) {
        Memory.putInt(links + ((long) row * LINKS + link) * Integer.BYTES, value);
    }
}
