package dev.ingot.runtime.window;

/// Where the rows of one thread's batch lie among their partitions, peers and frames. `i` counts within the batch.
public final class Places {
    private final Partitions partitions;
    private final int[] partitionOf;
    private final int[] peersOf;
    final int[] frameStarts;
    final int[] frameEnds;
    private boolean peersAreLocated;
    private int first;
    private int count;

    public Places(Partitions partitions, int batchRows) {
        int capacity = Math.min(batchRows, partitions.count());
        this.partitions = partitions;
        partitionOf = new int[capacity];
        peersOf = new int[capacity];
        frameStarts = new int[capacity];
        frameEnds = new int[capacity];
    }

    /// Moves to the `rows` rows from `address` on.
    public void moveTo(long address, int rows) {
        first = (int) ((address - partitions.address(0)) / partitions.rows().stride());
        count = rows;
        partitions.starts().locate(first, count, partitionOf);
        peersAreLocated = false;
    }

    Partitions partitions() {
        return partitions;
    }

    int count() {
        return count;
    }

    int row(int i) {
        return first + i;
    }

    int partitionStart(int i) {
        return partitions.starts().get(partitionOf[i]);
    }

    int partitionEnd(int i) {
        return partitions.starts().get(partitionOf[i] + 1);
    }

    /// For each row, the mark among `peers` at which its own start.
    int[] locate(Marks peers) {
        if (!peersAreLocated) {
            peers.locate(first, count, peersOf);
            peersAreLocated = true;
        }
        return peersOf;
    }

    /// Fills in each row's frame, which ends before it starts no more than an empty one does.
    void frame(FrameEdge start, FrameEdge end) {
        start.find(this, 0, frameStarts);
        end.find(this, 1, frameEnds);
        for (int i = 0; i < count; i++) {
            frameEnds[i] = Math.max(frameStarts[i], frameEnds[i]);
        }
    }
}
