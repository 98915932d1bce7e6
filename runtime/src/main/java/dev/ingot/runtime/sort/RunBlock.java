package dev.ingot.runtime.sort;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.memory.SpillFile;
import dev.ingot.runtime.row.RowPage;
import java.util.ArrayList;
import java.util.List;

/// Some adjacent rows of a sorted run, on disk.
///
/// ```
/// | rows, whose views hold offsets from the block's start | the bytes of their strings |
/// ```
///
/// @param fence a copy in memory of the first row's keys
record RunBlock(SpillFile file, long position, long bytes, int rows, long fence) {
    /// Writes rows as blocks of about `blockBytes`, whose fences come from `fences`.
    static List<RunBlock> write(
            RowPage sorted, ParallelSort order, long blockBytes, SpillFile file, Allocator fences, Allocator scratch) {
        RowLayout layout = order.layout();
        Arena kept = new Arena(fences);
        List<RunBlock> blocks = new ArrayList<>();
        try (Arena buffers = new Arena(scratch)) {
            for (long first = 0;
                    first < sorted.rows();
                    first += blocks.getLast().rows()) {
                order.resources().cancellation().check();
                long start = sorted.slice(first, 0).address();
                long end = start;
                long bytes = 0;
                for (; end < sorted.end() && bytes < blockBytes; end += sorted.stride()) {
                    bytes += sorted.stride() + layout.transientBytes(end);
                }
                buffers.reset();
                RowPage copy = new RowPage(buffers.allocate(bytes), (end - start) / sorted.stride(), sorted.stride());
                Memory.copy(start, copy.address(), end - start);
                layout.packStrings(copy);
                long position = file.append(copy.address(), bytes);
                blocks.add(new RunBlock(
                        file, position, bytes, (int) copy.rows(), layout.copyKeys(start, order.keys(), kept)));
            }
        }
        return blocks;
    }

    RowPage read(RowLayout layout, Arena arena) {
        RowPage page = new RowPage(arena.allocate(bytes), rows, layout.width());
        file.read(position, page.address(), bytes);
        layout.unpackStrings(page);
        return page;
    }
}
