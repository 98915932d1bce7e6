package dev.ingot.runtime.exec;

import dev.ingot.runtime.memory.Allocator;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;

/// The memory and threads that one query works with.
///
/// @param batchRows the most rows in a batch: a multiple of 8
public record QueryResources(
        Allocator allocator, Scheduler scheduler, int threads, int batchRows, Cancellation cancellation) {
    public static final int DEFAULT_BATCH_ROWS = 4096;
    public static final int MAX_BATCH_ROWS = 8192;

    /// Resources for work that stays on the caller's thread.
    public static QueryResources serial(Allocator allocator) {
        return new QueryResources(allocator, new Scheduler(), 1, DEFAULT_BATCH_ROWS, new Cancellation());
    }

    /// The same resources, for work that stays on one thread.
    public QueryResources alone() {
        return new QueryResources(allocator, scheduler, 1, batchRows, cancellation);
    }

    public QueryResources withBatchRows(int rows) {
        return new QueryResources(allocator, scheduler, threads, rows, cancellation);
    }

    public QueryResources withAllocator(Allocator other) {
        return new QueryResources(other, scheduler, threads, batchRows, cancellation);
    }

    /// Starts at most [#threads()] tasks, of which the caller is expected to run one by waiting for the job.
    public Job start(List<? extends Task> tasks) {
        return scheduler.start(tasks, cancellation);
    }

    /// Runs `body` for each index below `count`, in parallel, and returns when all have run.
    public void forEach(int count, IntConsumer body) {
        AtomicInteger next = new AtomicInteger();
        Task task = () -> {
            int index = next.getAndIncrement();
            if (index >= count) {
                return Progress.DONE;
            }
            body.accept(index);
            return Progress.MORE;
        };
        start(Collections.nCopies(Math.min(count, threads), task)).await();
    }
}
