package dev.ingot.runtime.window;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Memory;

/// Gives the address of each frame's finished results, for one thread, for aggregates whose states grow with their
/// rows and so cannot be copied. One state is kept. It is extended while frames keep their start, or if it can lose
/// rows while they overlap, and is otherwise made anew. Neighbours with the same frame share their results.
public final class FrameResults implements WindowFunction {
    private final FrameEdge start;
    private final FrameEdge end;
    private final boolean slides;
    private final Folder folder;
    private final long state;
    private final long results;
    private final int resultBytes;
    private int from = -1;
    private int to;
    private long latest;

    /// @param slides whether rows can be taken out of the state
    /// @param folder one that writes the results to a step's `other`, in place of merging it
    public FrameResults(
            FrameEdge start, FrameEdge end, boolean slides, Folder folder, int resultBytes, QueryResources resources) {
        this.start = start;
        this.end = end;
        this.slides = slides;
        this.folder = folder;
        this.resultBytes = resultBytes;
        state = resources.allocator().allocate(folder.stateBytes());
        results = resources.allocator().allocate((long) resources.batchRows() * resultBytes);
    }

    @Override
    public void compute(Places places, long words) {
        places.frame(start, end);
        int[] starts = places.frameStarts;
        int[] ends = places.frameEnds;
        // The last batch's results are freed, unless this one needs nothing but the last of them.
        for (int i = 0; i < places.count() && latest != 0; i++) {
            latest = starts[i] == from && ends[i] == to ? latest : 0;
        }
        if (latest == 0) {
            folder.results.reset();
        }
        for (int i = 0; i < places.count(); i++) {
            if (latest == 0 || starts[i] != from || ends[i] != to) {
                boolean overlaps = slides && starts[i] < to && ends[i] > from;
                if (overlaps && starts[i] != from) {
                    folder.add(state, state, starts[i], from, 0);
                }
                boolean grows = overlaps || (starts[i] == from && ends[i] >= to);
                latest = results + (long) i * resultBytes;
                folder.add(state, grows ? state : folder.empty(), grows ? to : starts[i], ends[i], latest);
                from = starts[i];
                to = ends[i];
            }
            Memory.putLong(WindowFunction.slot(words, i), latest);
        }
        folder.flush();
    }
}
