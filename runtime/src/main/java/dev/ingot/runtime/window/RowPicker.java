package dev.ingot.runtime.window;

import dev.ingot.runtime.memory.Memory;
import org.jspecify.annotations.Nullable;

/// Gives the address of one row of each frame, or 0 if the frame has too few.
///
/// @param position counts from 1 at the frame's first row, or from -1 at its last
/// @param candidates the rows that count, if not all do
public record RowPicker(
        FrameEdge start,
        FrameEdge end,
        long position,
        @Nullable Marks candidates) implements WindowFunction {
    @Override
    public void compute(Places places, long words) {
        places.frame(start, end);
        int from = 0;
        int to = 0;
        for (int i = 0; i < places.count(); i++) {
            from = candidates == null ? places.frameStarts[i] : candidates.before(places.frameStarts[i], from);
            to = candidates == null ? places.frameEnds[i] : candidates.before(places.frameEnds[i], to);
            long picked = position > 0 ? from + position - 1 : to + position;
            long address = 0;
            if (Math.abs(position) <= to - from) {
                address = places.partitions().address(candidates == null ? (int) picked : candidates.get((int) picked));
            }
            Memory.putLong(WindowFunction.slot(words, i), address);
        }
    }
}
