package dev.ingot.runtime.row;

import dev.ingot.runtime.exec.QueryResources;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/// `rows` rows that lie `stride` bytes apart, from `address` on.
public record RowPage(long address, long rows, int stride) {
    /// The rows that are worth handing to another thread.
    public static final int SLICE_ROWS = 1 << 14;

    public long end() {
        return address + rows * stride;
    }

    public RowPage slice(long from, long count) {
        return new RowPage(address + from * stride, count, stride);
    }

    public static long countRows(List<RowPage> pages) {
        long rows = 0;
        for (RowPage page : pages) {
            rows += page.rows();
        }
        return rows;
    }

    /// Cuts and gathers pages into shares of `shareRows` rows, in order. Only the last share is smaller.
    public static List<List<RowPage>> shares(List<RowPage> pages, long shareRows) {
        List<List<RowPage>> shares = new ArrayList<>();
        long room = 0;
        for (RowPage page : pages) {
            for (long from = 0; from < page.rows(); ) {
                if (room == 0) {
                    shares.add(new ArrayList<>());
                    room = shareRows;
                }
                long count = Math.min(room, page.rows() - from);
                shares.getLast().add(page.slice(from, count));
                from += count;
                room -= count;
            }
        }
        return shares;
    }

    /// Visits every row's page, or a slice of it, in parallel.
    public static void forEach(List<RowPage> pages, QueryResources resources, Consumer<RowPage> visit) {
        List<List<RowPage>> shares = shares(pages, SLICE_ROWS);
        resources.forEach(shares.size(), share -> shares.get(share).forEach(visit));
    }
}
