package dev.ingot.runtime.filter;

import dev.ingot.runtime.kernel.Masks;
import dev.ingot.runtime.kernel.SelectKernel;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Moves;
import dev.ingot.runtime.vector.Selections;

/// The rows of a batch that have passed every filter so far. For one thread.
///
/// They start as a mask, which tests of whole vectors narrow. Once few are left they become a selection, for good.
/// Either way a test looks at the *candidates*, and its verdicts go to [#keep].
final class Survivors {
    private final long mask;
    private final long selection;
    private final long kept;
    private int rows;
    private int count;
    private boolean selected;

    /// For batches of at most `capacity` rows.
    Survivors(Allocator allocator, int capacity) {
        long selectionBytes = (long) (capacity + SelectKernel.SLACK) * Integer.BYTES;
        selection = allocator.allocate(2 * selectionBytes + Masks.bytesFor(capacity));
        kept = selection + selectionBytes;
        mask = kept + selectionBytes;
    }

    /// Starts a batch, all of whose rows survive so far.
    void reset(int batchRows) {
        rows = batchRows;
        count = batchRows;
        selected = false;
    }

    int count() {
        return count;
    }

    /// The survivors' positions.
    long selection() {
        selectIfSparserThan(1);
        return candidates();
    }

    /// A selection that holds every survivor. It only ever shrinks within a batch.
    long candidates() {
        return selected ? selection : Selections.IDENTITY;
    }

    int candidateCount() {
        return selected ? count : rows;
    }

    /// Makes the survivors the only candidates if fewer than one row in `sparsity` survives.
    void selectIfSparserThan(int sparsity) {
        if (!selected && count * sparsity < rows) {
            SelectKernel.select(mask, rows, count, selection);
            selected = true;
        }
    }

    /// Drops the candidates whose bits in `verdicts` are clear.
    void keep(long verdicts) {
        if (selected) {
            refine(verdicts);
            return;
        }
        long untested = count == rows ? -1 : 0;
        int left = 0;
        for (int first = 0; first < rows; first += Long.SIZE) {
            long word = (Masks.word(mask, first) | untested) & Masks.word(verdicts, first);
            Masks.putWord(mask, first, word);
            left += Long.bitCount(word);
        }
        count = left;
    }

    /// Keeps the rows that are NULL in `vector` if `wanted`, and otherwise those that are not.
    void keepNulls(ColumnVector vector, boolean wanted, Workspace workspace) {
        int candidateCount = candidateCount();
        if (vector.validity() == 0) {
            count = wanted ? 0 : count;
            return;
        }
        Bitmaps.gather(vector.validity(), candidates(), candidateCount, workspace.mask);
        if (wanted) {
            Masks.not(workspace.mask, candidateCount);
        } else {
            Masks.trim(workspace.mask, candidateCount);
        }
        keep(workspace.mask);
    }

    private void refine(long verdicts) {
        int left = Masks.count(verdicts, count);
        if (left < count) {
            SelectKernel.select(verdicts, count, left, kept);
            new Moves(kept, Selections.IDENTITY, left).values(selection, Integer.BYTES, selection, Integer.BYTES);
            count = left;
        }
    }
}
