package dev.ingot.runtime.window;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Memory;

/// Gives the address of each frame's aggregate state, for one thread, without ever taking a row back out of a state.
///
/// Neighbouring frames overlap. A run of them is cut at a *pivot* that all contain: what lies after it grows by one
/// pass forwards, what lies before it by one pass backwards, and a frame is one merge of the two.
///
/// ```
/// [ start 0 ........ | .. end 0 )
///     [ start 1 .... | ...... end 1 )
///                    [ start 2 ........ end 2 )
/// ```
public final class FrameFolds implements WindowFunction {
    /// What follows the pivot, what precedes it, and the two together.
    private static final int STATES_PER_ROW = 3;

    private final FrameEdge start;
    private final FrameEdge end;
    private final StateTree tree;
    private final Folder folder;
    private final long states;
    private long unused;

    public FrameFolds(FrameEdge start, FrameEdge end, StateTree tree, Folder folder, QueryResources resources) {
        this.start = start;
        this.end = end;
        this.tree = tree;
        this.folder = folder;
        states = resources.allocator().allocate((long) STATES_PER_ROW * resources.batchRows() * folder.stateBytes());
    }

    @Override
    public void compute(Places places, long words) {
        places.frame(start, end);
        int[] starts = places.frameStarts;
        int[] ends = places.frameEnds;
        unused = states;
        for (int first = 0, last; first < places.count(); first = last + 1) {
            last = first;
            while (last + 1 < places.count()
                    && starts[last + 1] < ends[first]
                    && starts[last + 1] >= starts[last]
                    && ends[last + 1] >= ends[last]) {
                last++;
            }
            foldForwards(ends, starts[last], first, last, words);
            if (starts[first] < starts[last]) {
                foldBackwards(starts, ends, first, last, words);
            }
        }
        folder.flush();
    }

    private void foldForwards(int[] ends, int pivot, int first, int last, long words) {
        long state = folder.empty();
        for (int i = first, reached = pivot; i <= last; i++) {
            if (ends[i] > reached) {
                state = fold(state, reached, ends[i], 0);
                reached = ends[i];
            }
            Memory.putLong(WindowFunction.slot(words, i), state);
        }
    }

    private void foldBackwards(int[] starts, int[] ends, int first, int last, long words) {
        long before = 0;
        for (int i = last - 1; i >= first; i--) {
            long slot = WindowFunction.slot(words, i);
            if (starts[i] < starts[i + 1]) {
                before = fold(folder.empty(), starts[i], starts[i + 1], before);
            }
            if (starts[i] == starts[i + 1] && ends[i] == ends[i + 1]) {
                Memory.putLong(slot, Memory.getLong(WindowFunction.slot(words, i + 1)));
            } else if (before != 0) {
                Memory.putLong(slot, fold(before, 0, 0, Memory.getLong(slot)));
            }
        }
    }

    private long fold(long base, int from, int to, long other) {
        long target = unused;
        unused += folder.stateBytes();
        tree.fold(folder, target, base, from, to, other);
        return target;
    }
}
