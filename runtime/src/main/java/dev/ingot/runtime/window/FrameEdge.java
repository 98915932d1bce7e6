package dev.ingot.runtime.window;

/// Finds where frames start or end.
public sealed interface FrameEdge permits FrameEdge.Rows, FrameEdge.Peers, ValueEdge {
    /// Gives each row's edge, within its partition.
    ///
    /// @param past 0 for the first row of a frame, and 1 for the row after its last
    void find(Places places, int past, int[] edges);

    /// A number of rows after the current one, or before it if negative.
    record Rows(long offset) implements FrameEdge {
        @Override
        public void find(Places places, int past, int[] edges) {
            for (int i = 0; i < places.count(); i++) {
                edges[i] = (int) Math.min(
                        Math.max(places.row(i) + offset + past, places.partitionStart(i)), places.partitionEnd(i));
            }
        }
    }

    /// The current row's peers.
    record Peers(Marks peers) implements FrameEdge {
        @Override
        public void find(Places places, int past, int[] edges) {
            int[] marks = places.locate(peers);
            for (int i = 0; i < places.count(); i++) {
                edges[i] = peers.get(marks[i] + past);
            }
        }
    }
}
