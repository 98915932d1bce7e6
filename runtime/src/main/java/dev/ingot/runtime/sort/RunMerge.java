package dev.ingot.runtime.sort;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.row.RowPage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The first `limit` rows of some sorted runs, as ranges of keys that threads merge apart from one another.
///
/// The fences of all blocks are put in order, and every so many of them starts a range. So a range holds about that
/// many blocks, however skewed the keys are. Of rows that tie, those of an earlier run come first.
final class RunMerge implements SortedScan.Morsels {
    /// A block that straddles two ranges is read for both, so a range takes several blocks for each run.
    private static final int BLOCKS_PER_RUN = 4;

    private record Fence(int run, long row, long word) {}

    /// Where a range starts: at a fence, or at either end of all rows.
    ///
    /// @param blocks for each run, how many of its blocks start before the cut
    /// @param rows how many rows those hold
    private record Cut(@Nullable Fence fence, List<Integer> blocks, long rows) {}

    private final List<List<RunBlock>> runs;
    private final ParallelSort order;
    private final long limit;
    private final List<Cut> cuts = new ArrayList<>();

    RunMerge(List<List<RunBlock>> runs, ParallelSort order, long limit) {
        this.runs = runs;
        this.order = order;
        this.limit = limit;
        List<Fence> fences = sortedFences();
        List<Integer> blocks = new ArrayList<>(Collections.nCopies(runs.size(), 0));
        long rows = 0;
        long rowsOfEndedBlocks = 0;
        int next = 0;
        for (; next < fences.size() && rowsOfEndedBlocks < limit; next++) {
            Fence fence = fences.get(next);
            if (next % (BLOCKS_PER_RUN * runs.size()) == 0) {
                cuts.add(new Cut(next == 0 ? null : fence, List.copyOf(blocks), rows));
            }
            List<RunBlock> run = runs.get(fence.run());
            int block = blocks.get(fence.run());
            blocks.set(fence.run(), block + 1);
            rows += run.get(block).rows();
            rowsOfEndedBlocks += block == 0 ? 0 : run.get(block - 1).rows();
        }
        cuts.add(new Cut(next < fences.size() ? fences.get(next) : null, blocks, rows));
    }

    /// The sort is stable, so fences that tie stay in the order of their runs.
    private List<Fence> sortedFences() {
        NormalizedKey key = order.key();
        List<Fence> fences = new ArrayList<>();
        for (int run = 0; run < runs.size(); run++) {
            for (RunBlock block : runs.get(run)) {
                fences.add(new Fence(run, block.fence(), key.firstWord(block.fence())));
            }
        }
        fences.sort((left, right) -> key.compare(left.word(), left.row(), right.word(), right.row()));
        return fences;
    }

    @Override
    public long rows() {
        return Math.min(limit, cuts.getLast().rows());
    }

    @Override
    public int count() {
        return cuts.size() - 1;
    }

    /// A range fits the cache better than a run did, so its rows are simply sorted again.
    @Override
    public RowPage load(int range, QueryResources resources) {
        Cut from = cuts.get(range);
        Cut to = cuts.get(range + 1);
        ParallelSort sort = order.emptyOn(resources.alone());
        Allocator memory = resources.allocator();
        Arena arena = new Arena(memory);
        long rowsBefore = from.rows();
        for (int run = 0; run < runs.size(); run++) {
            int straddling = from.blocks().get(run) - 1;
            for (int block = Math.max(0, straddling); block < to.blocks().get(run); block++) {
                RowPage page = runs.get(run).get(block).read(order.layout(), arena);
                long first = block == straddling ? countBefore(from, run, page) : 0;
                long end = block == to.blocks().get(run) - 1 ? countBefore(to, run, page) : page.rows();
                rowsBefore -= block == straddling ? page.rows() - first : 0;
                if (first < end) {
                    sort.add(run, page.slice(first, end - first));
                }
            }
        }
        RowPage sorted = sort.sort(memory);
        return sorted.slice(0, Math.clamp(limit - rowsBefore, 0, sorted.rows()));
    }

    /// How many rows lie before `cut`, of the last block of `run` that starts before it.
    private long countBefore(Cut cut, int run, RowPage block) {
        Fence fence = cut.fence();
        if (fence == null || fence.run() == run) {
            return block.rows();
        }
        NormalizedKey key = order.key();
        long low = 0;
        for (long high = block.rows(); low < high; ) {
            long middle = (low + high) >>> 1;
            long row = block.address() + middle * block.stride();
            int sign = key.compare(key.firstWord(row), row, fence.word(), fence.row());
            if (sign < 0 || (sign == 0 && run < fence.run())) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
