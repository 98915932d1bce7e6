package dev.ingot.runtime.row;

import dev.ingot.runtime.memory.Arena;
import java.util.ArrayList;
import java.util.List;

/// Rows that one thread appends. They never move, and their contents start out arbitrary.
public final class RowBuffer {
    private static final long FIRST_PAGE = 256;
    private static final long LARGE_PAGE = 64 << 10;
    private static final int BATCHES_PER_PAGE = 8;

    private final Arena arena;
    private final int stride;
    private final List<RowPage> pages = new ArrayList<>();
    private long pageBytes;
    private long start;
    private long next;
    private long end;

    public RowBuffer(Arena arena, int stride) {
        this.arena = arena;
        this.stride = stride;
    }

    public long append() {
        long row = reserve(1);
        next = row + stride;
        return row;
    }

    /// The address of room for `rows` adjacent rows, of which [#commit] keeps some.
    public long reserve(int rows) {
        long bytes = (long) rows * stride;
        if (bytes > end - next) {
            openPage(bytes);
        }
        return next;
    }

    /// Keeps the reserved rows that lie before `limit`.
    public void commit(long limit) {
        next = limit;
    }

    /// The rows that were added since the last call.
    public List<RowPage> drain() {
        closePage();
        List<RowPage> drained = List.copyOf(pages);
        pages.clear();
        return drained;
    }

    private void openPage(long bytes) {
        closePage();
        pageBytes =
                Math.clamp(Math.max(4 * pageBytes, FIRST_PAGE), bytes, Math.max(BATCHES_PER_PAGE * bytes, LARGE_PAGE));
        start = arena.allocate(pageBytes);
        next = start;
        end = start + pageBytes;
    }

    private void closePage() {
        if (next > start) {
            pages.add(new RowPage(start, (next - start) / stride, stride));
        }
        start = next;
    }
}
