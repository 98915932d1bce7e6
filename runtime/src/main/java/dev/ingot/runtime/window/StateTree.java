package dev.ingot.runtime.window;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import java.util.function.Function;

/// A segment tree: the states of aligned runs of rows, so that a run of any length is a few of them and a few rows.
/// Runs that cross a partition's end are left out, so small partitions cost nothing here. Read-only once built.
public final class StateTree {
    /// A tree for frames that are too short to gain from one.
    public static final StateTree NONE = new StateTree(new long[0][]);

    private static final int LEAF_BITS = 7;
    public static final int LEAF_ROWS = 1 << LEAF_BITS;
    private static final int LEAVES_PER_TASK = 1 << 9;

    /// The address of each node's state, or 0 if it has none, from the leaves up.
    private final long[][] levels;

    private StateTree(long[][] levels) {
        this.levels = levels;
    }

    /// Builds each level in parallel.
    ///
    /// @param folders makes a folder whose scratch memory comes from the given allocator
    public static StateTree of(
            Partitions partitions, int stateBytes, Function<Allocator, Folder> folders, QueryResources resources) {
        int leaves = partitions.count() >> LEAF_BITS;
        long[][] levels = new long[Integer.SIZE - Integer.numberOfLeadingZeros(leaves)][];
        for (int height = 0; height < levels.length; height++) {
            int level = height;
            long[] nodes = new long[leaves >> level];
            levels[level] = nodes;
            long states = resources.allocator().allocate((long) nodes.length * stateBytes);
            resources.forEach(Math.ceilDiv(nodes.length, LEAVES_PER_TASK), task -> {
                try (Allocator scratch = resources.allocator().child()) {
                    Folder folder = folders.apply(scratch);
                    int end = Math.min(nodes.length, (task + 1) * LEAVES_PER_TASK);
                    for (int node = task * LEAVES_PER_TASK; node < end; node++) {
                        long state = states + (long) node * stateBytes;
                        boolean planned = level == 0
                                ? planLeaf(partitions, node, state, folder)
                                : planParent(partitions, levels[level - 1], level, node, state, folder);
                        nodes[node] = planned && succeeds(folder) ? state : 0;
                    }
                }
            });
        }
        return new StateTree(levels);
    }

    /// Has `folder` make `target` the state of `base`, then of the rows from `from` up to `to`, then of `other`.
    void fold(Folder folder, long target, long base, int from, int to, long other) {
        if (to - from >= LEAF_ROWS && levels.length > 0) {
            int endLeaf = to >> LEAF_BITS;
            for (int leaf = Math.ceilDiv(from, LEAF_ROWS); leaf < endLeaf; ) {
                int level = Math.min(
                        Integer.numberOfTrailingZeros(leaf),
                        Integer.SIZE - 1 - Integer.numberOfLeadingZeros(endLeaf - leaf));
                while (level > 0 && levels[level][leaf >> level] == 0) {
                    level--;
                }
                long node = levels[level][leaf >> level];
                if (node != 0) {
                    folder.add(target, base, from, leaf << LEAF_BITS, node);
                    base = target;
                    from = (leaf + (1 << level)) << LEAF_BITS;
                }
                leaf += 1 << level;
            }
        }
        folder.add(target, base, from, to, other);
    }

    private static boolean planLeaf(Partitions partitions, int leaf, long state, Folder folder) {
        boolean whole = isInOnePartition(partitions, 0, leaf);
        if (whole) {
            folder.add(state, folder.empty(), leaf << LEAF_BITS, (leaf + 1) << LEAF_BITS, 0);
        }
        return whole;
    }

    private static boolean planParent(
            Partitions partitions, long[] below, int level, int node, long state, Folder folder) {
        boolean whole = below[2 * node] != 0 && below[2 * node + 1] != 0 && isInOnePartition(partitions, level, node);
        if (whole) {
            folder.add(state, below[2 * node], 0, 0, below[2 * node + 1]);
        }
        return whole;
    }

    private static boolean isInOnePartition(Partitions partitions, int level, int node) {
        Marks starts = partitions.starts();
        int first = node << (LEAF_BITS + level);
        return starts.get(starts.before(first + 1, 0)) - first >= LEAF_ROWS << level;
    }

    /// A node whose sum overflows is left out, since no frame may hold all of it. One that does will fail itself.
    private static boolean succeeds(Folder folder) {
        try {
            folder.flush();
            return true;
        } catch (QueryException error) {
            if (!error.state().code().startsWith("22")) {
                throw error;
            }
            return false;
        }
    }
}
