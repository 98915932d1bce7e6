package dev.ingot.codegen.join;

import dev.ingot.codegen.pipeline.Feed;
import dev.ingot.codegen.program.Workspace;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.row.RowPage;
import dev.ingot.runtime.vector.Selections;
import java.util.List;

/// Pairs each probe row with all of a few build rows. Generated code reads it as it does a [ChainFeed], but every batch
/// has the same build rows in the same places, so those are written once.
public final class ProductFeed extends Feed {
    public final long parents;
    public final long entries;
    private final int buildRows;
    private final int probeRowsInBatch;
    private long probeRows;
    private int remaining;

    ProductFeed(Workspace workspace, List<RowPage> build) {
        parents = workspace.batchBuffer(Integer.BYTES);
        entries = workspace.batchBuffer(Long.BYTES);
        buildRows = (int) RowPage.countRows(build);
        probeRowsInBatch = workspace.resources().batchRows() / buildRows;
        selection = Selections.IDENTITY;
        long entry = entries;
        for (int probe = 0; probe < probeRowsInBatch; probe++) {
            for (RowPage page : build) {
                for (long row = 0; row < page.rows(); row++, entry += Long.BYTES) {
                    Memory.putLong(entry, page.address() + row * page.stride());
                }
            }
        }
    }

    /// Whether the pairs of one probe row fit in a batch.
    static boolean suits(long buildRows, int batchRows) {
        return buildRows > 0 && buildRows <= batchRows;
    }

    public void begin(long rows, int rowCount) {
        probeRows = rows;
        remaining = rowCount;
    }

    @Override
    public boolean advance() {
        int taken = Math.min(remaining, probeRowsInBatch);
        long stride = (long) buildRows * Integer.BYTES;
        // The longer loop goes inside.
        if (taken >= buildRows) {
            for (long first = parents; first < parents + stride; first += Integer.BYTES) {
                spread(probeRows, Integer.BYTES, first, stride, taken);
            }
        } else {
            for (long probe = 0; probe < taken; probe++) {
                spread(probeRows + probe * Integer.BYTES, 0, parents + probe * stride, Integer.BYTES, buildRows);
            }
        }
        probeRows += (long) taken * Integer.BYTES;
        remaining -= taken;
        count = taken * buildRows;
        return taken > 0;
    }

    private static void spread(long from, long fromStride, long to, long toStride, int positions) {
        for (int i = 0; i < positions; i++, from += fromStride, to += toStride) {
            Memory.putInt(to, Memory.getInt(from));
        }
    }
}
