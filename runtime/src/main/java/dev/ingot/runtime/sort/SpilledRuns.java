package dev.ingot.runtime.sort;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.memory.SpillFile;
import dev.ingot.runtime.row.RowBytes;
import dev.ingot.runtime.row.RowPage;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Guarantees;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/// The sorted runs that a sort has written to disk. Thread-safe.
///
/// A row there has one more column and key, the position of its morsel. It keeps rows that tie in their first order.
final class SpilledRuns {
    /// The most runs that are merged at once.
    static final int FAN_IN = 64;

    /// A range of [#FAN_IN] runs, unsorted and sorted, is then a third of a thread's share of the memory.
    private static final int BLOCKS_PER_SHARE = 2048;

    private static final int SMALLEST_BLOCK = 2 << 10;
    private static final int LARGEST_BLOCK = 256 << 10;
    private static final ColumnFormat POSITION =
            new ColumnFormat(Primitive.INT, Encoding.INT32, null, new Guarantees(false, null, false, false, false));

    private final ParallelSort withinRun;
    private final ParallelSort acrossRuns;
    private final long limit;
    private final QueryResources resources;
    private List<List<RunBlock>> runs = new ArrayList<>();

    /// Holds the files and the fences of [#runs].
    private Allocator pass;

    SpilledRuns(List<ColumnFormat> formats, List<SortKey> keys, long limit, QueryResources resources) {
        List<ColumnFormat> widened =
                Stream.concat(formats.stream(), Stream.of(POSITION)).toList();
        SortKey byPosition = new SortKey(formats.size(), true, true);
        this.withinRun = new ParallelSort(widened, keys, resources);
        this.acrossRuns = new ParallelSort(
                widened, Stream.concat(keys.stream(), Stream.of(byPosition)).toList(), resources);
        this.limit = limit;
        this.resources = resources;
        this.pass = resources.allocator().child();
    }

    /// A file for the runs of one thread.
    SpillFile newFile() {
        return pass.newSpillFile();
    }

    /// Sorts one writer's rows into a run, on this thread. `free` runs as soon as only their strings are needed.
    void add(List<ParallelSort.Part> parts, Runnable free, SpillFile file) {
        try (Allocator scratch = resources.allocator().child()) {
            ParallelSort sort = withinRun.emptyOn(resources.alone().withAllocator(scratch));
            Arena widened = new Arena(scratch);
            parts.forEach(part -> sort.add(part.position(), widen(part, widened)));
            free.run();
            RowPage sorted = sort.sort(scratch);
            List<RunBlock> run = write(sorted.slice(0, Math.min(limit, sorted.rows())), file, pass, scratch);
            synchronized (this) {
                runs.add(run);
            }
        }
    }

    private RowPage widen(ParallelSort.Part part, Arena memory) {
        RowLayout layout = withinRun.layout();
        RowPage rows = part.rows();
        int width = layout.width();
        int positionOffset = layout.valueOffset(layout.formats().size() - 1);
        RowPage wide = new RowPage(memory.allocate(rows.rows() * width), rows.rows(), width);
        for (long from = rows.address(), to = wide.address(); from < rows.end(); from += rows.stride(), to += width) {
            RowBytes.copy(from, to, rows.stride());
            Memory.putInt(to + positionOffset, part.position());
        }
        return wide;
    }

    private List<RunBlock> write(RowPage sorted, SpillFile file, Allocator fences, Allocator scratch) {
        long blockBytes =
                Math.clamp(scratch.limit() / resources.threads() / BLOCKS_PER_SHARE, SMALLEST_BLOCK, LARGEST_BLOCK);
        return RunBlock.write(sorted, acrossRuns, blockBytes, file, fences, scratch);
    }

    RowLayout layout() {
        return acrossRuns.layout();
    }

    /// Merges runs into longer ones until a scan can merge the rest. No more may be added.
    synchronized RunMerge finish() {
        while (runs.size() > FAN_IN) {
            Allocator next = resources.allocator().child();
            SpillFile file = next.newSpillFile();
            List<List<RunBlock>> longer = new ArrayList<>();
            for (int first = 0; first < runs.size(); first += FAN_IN) {
                longer.add(merge(runs.subList(first, Math.min(runs.size(), first + FAN_IN)), file, next));
            }
            pass.close();
            pass = next;
            runs = longer;
        }
        return new RunMerge(runs, acrossRuns, limit);
    }

    private List<RunBlock> merge(List<List<RunBlock>> some, SpillFile file, Allocator fences) {
        RunMerge merge = new RunMerge(some, acrossRuns, limit);
        List<List<RunBlock>> ranges = new ArrayList<>(Collections.nCopies(merge.count(), List.of()));
        resources.forEach(ranges.size(), range -> {
            try (Allocator scratch = resources.allocator().child()) {
                ranges.set(range, write(merge.load(range, resources.withAllocator(scratch)), file, fences, scratch));
            }
        });
        return ranges.stream().flatMap(List::stream).toList();
    }
}
