package dev.ingot.codegen.join;

import dev.ingot.codegen.pipeline.Feed;
import dev.ingot.codegen.program.Workspace;
import dev.ingot.runtime.hash.JoinRows;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.range.RangeIndex;
import dev.ingot.runtime.vector.Selections;
import org.jspecify.annotations.Nullable;

/// Pairs each probe row with every build row in its chain, a bounded batch at a time. Generated code reads, for each
/// pair, the probe row's position and the build row's address.
public final class ChainFeed extends Feed {

    public final long parents;
    public final long entries;

    private final int capacity;
    private final boolean terminated;
    private final @Nullable RangeIndex ranges;
    private long probeRows;
    private long probeEnd;
    private long heads;
    private long searches;
    private int position;
    private long entry;
    private boolean owesTerminator;

    /// A probe row with an empty chain is paired with no row, the address 0. If `terminated`, every probe row is, last.
    ///
    /// @param ranges leads from one candidate to the next, in place of the chain
    ChainFeed(Workspace workspace, boolean terminated, @Nullable RangeIndex ranges) {
        this.ranges = ranges;
        this.terminated = terminated;
        parents = workspace.batchBuffer(Integer.BYTES);
        entries = workspace.batchBuffer(Long.BYTES);
        capacity = workspace.resources().batchRows();
        selection = Selections.IDENTITY;
    }

    /// Starts on a batch of probe rows; `firstEntries` has the head of each position's chain, and `slots` its
    /// search among the ranges.
    public void begin(long rows, int rowCount, long firstEntries, long slots) {
        searches = slots;
        probeRows = rows;
        probeEnd = rows + (long) rowCount * Integer.BYTES;
        heads = firstEntries;
    }

    @Override
    public boolean advance() {
        long probeRows = this.probeRows;
        int position = this.position;
        long entry = this.entry;
        boolean owesTerminator = this.owesTerminator;
        int pairs = 0;
        while (pairs < capacity) {
            if (entry == 0 && !owesTerminator) {
                if (probeRows == probeEnd) {
                    break;
                }
                position = Memory.getInt(probeRows);
                probeRows += Integer.BYTES;
                entry = Memory.getLong(heads + ((long) position << 3));
                owesTerminator = terminated || entry == 0;
            }
            Memory.putInt(parents + ((long) pairs << 2), position);
            Memory.putLong(entries + ((long) pairs << 3), entry);
            pairs++;
            if (entry == 0) {
                owesTerminator = false;
            } else {
                entry = ranges == null
                        ? Memory.getLong(entry + JoinRows.NEXT_OFFSET)
                        : ranges.next(searches + (long) position * RangeIndex.SLOT_BYTES);
            }
        }
        this.probeRows = probeRows;
        this.position = position;
        this.entry = entry;
        this.owesTerminator = owesTerminator;
        count = pairs;
        return pairs > 0;
    }
}
