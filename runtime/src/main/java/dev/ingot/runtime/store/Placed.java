package dev.ingot.runtime.store;

import dev.ingot.runtime.vector.Batch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/// A kept batch, with the position of the morsel that gave it.
record Placed(int position, Batch batch) {
    /// Sorts `placed`, and gives its batches. The sort is stable, and one writer gave all the batches of a morsel.
    static List<Batch> inOrder(List<Placed> placed) {
        placed.sort(Comparator.comparingInt(Placed::position));
        List<Batch> batches = new ArrayList<>(placed.size());
        placed.forEach(each -> batches.add(each.batch));
        return batches;
    }
}
