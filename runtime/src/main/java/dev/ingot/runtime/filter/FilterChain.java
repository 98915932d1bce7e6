package dev.ingot.runtime.filter;

import dev.ingot.runtime.memory.Allocator;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/// Applies a scan's filters to one thread's batches, in the order that it measures to be quickest.
///
/// Where a filter stands decides which rows it sees and what it costs, so measuring it there would favour the order
/// that is already in force. Instead each filter now and then gets a trial: it runs first, timed, on a whole batch.
public final class FilterChain {
    private static final Comparator<FilterStep> BY_RANK = Comparator.comparingDouble(FilterStep::rank);

    private final FilterStep[] steps;
    private final Survivors survivors;
    private final Workspace workspace;
    private long batches;

    FilterChain(List<FilterStep> steps, Allocator allocator, int batchRows) {
        this.steps = steps.toArray(FilterStep[]::new);
        survivors = new Survivors(allocator, batchRows);
        workspace = new Workspace(allocator, batchRows);
    }

    /// Filters a batch of `rows` rows, and returns how many survive.
    public int apply(BatchColumns batch, int rows) {
        long now = batches++;
        survivors.reset(rows);
        int tried = steps.length > 1 ? holdTrial(now, batch, rows) : -1;
        for (int i = 0; i < steps.length && survivors.count() > 0; i++) {
            if (i != tried && !steps[i].isResting(now)) {
                steps[i].apply(now, batch, survivors, workspace);
            }
        }
        if (tried >= 0) {
            Arrays.sort(steps, BY_RANK);
        }
        return survivors.count();
    }

    /// The positions of the last batch's survivors, of which there must be some.
    public long selection() {
        return survivors.selection();
    }

    /// Runs a step that is due for a trial, and returns its index; -1 if none is.
    private int holdTrial(long now, BatchColumns batch, int rows) {
        // From the back, where the steps that have never been tried are sorted to.
        for (int i = steps.length - 1; i >= 0; i--) {
            if (steps[i].isDueForTrial(now)) {
                long start = System.nanoTime();
                steps[i].apply(now, batch, survivors, workspace);
                steps[i].recordTrial(now, rows, survivors.count(), System.nanoTime() - start);
                return i;
            }
        }
        return -1;
    }
}
