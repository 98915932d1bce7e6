package dev.ingot.runtime.hash;

import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.row.RowBytes;
import dev.ingot.runtime.row.RowPage;
import java.util.List;

/// The build side of a join, before it is indexed.
///
/// ```
/// 0          8                       headerBytes
/// | key word | next row, if chained | payload |
/// ```
///
/// @param unkeyed rows with a NULL key, which match nothing but which an outer join must still give
/// @param chained whether every row of a key is needed, and not just the fact that there is one
public record JoinRows(List<RowPage> keyed, List<RowPage> unkeyed, boolean chained, int payloadBytes) {
    public static final int NEXT_OFFSET = RowBytes.KEY_WORD;

    public static int headerBytes(boolean chained) {
        return chained ? NEXT_OFFSET + Long.BYTES : RowBytes.KEY_WORD;
    }

    public int stride() {
        return RowBytes.stride(headerBytes(chained), payloadBytes);
    }

    /// Puts `row` in front of the rows that start at `first`, which is 0 if there are none.
    void link(long row, long first) {
        if (chained) {
            Memory.putLong(row + NEXT_OFFSET, first);
        }
    }
}
