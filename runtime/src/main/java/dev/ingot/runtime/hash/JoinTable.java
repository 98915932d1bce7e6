package dev.ingot.runtime.hash;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.row.IntegerField;
import dev.ingot.runtime.row.RowPage;
import dev.ingot.runtime.type.Range;
import java.util.List;

/// An index from key words to the rows of a join's build side. It is read-only, and any thread may probe it.
public sealed interface JoinTable permits DenseJoinTable, HashJoinTable, SortedJoinTable {
    int SCRATCH_BYTES = 2 * Long.BYTES;

    /// Looks up the selected rows' words, and returns how many have a match.
    ///
    /// @param words a long for each selected row, side by side
    /// @param entries receives each match's first row, at its position; other positions get 0 or are untouched
    /// @param matched receives the positions that match; it may be `selection` itself
    /// @param scratch [#SCRATCH_BYTES] for each row
    int probe(long words, long selection, int count, long entries, long matched, long scratch);

    /// A range that holds every word.
    default Range words() {
        return Range.ALL;
    }

    /// Whether no two rows have one word. If so, rows have no link to follow, and only their payload may be read.
    boolean isUnique();

    /// The rows that probes find, which need not be where they were written.
    List<RowPage> rows();

    /// Indexes rows in the way that suits their number and their words' range.
    ///
    /// @param probes about how many rows will be tested against the keys
    static JoinTable of(JoinRows rows, long probes, QueryResources resources) {
        Range range = IntegerField.WORD.range(rows.keyed(), resources);
        return KeySets.suitsBitmap(range, RowPage.countRows(rows.keyed()), probes)
                ? new DenseJoinTable(rows, range, resources)
                : new HashJoinTable(rows, resources);
    }
}
