package dev.ingot.engine;

import dev.ingot.planner.QueryPlans;
import dev.ingot.planner.plan.Plan;
import dev.ingot.runtime.function.time.TumblingWindow;
import dev.ingot.runtime.source.TableSource;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.jspecify.annotations.Nullable;

/// Runs a query over a stream as a series of ordinary queries: one for each batch, or for each time that the watermark
/// closes windows. They share their generated code. The stream is read only when the result's reader has nothing left.
final class StreamingQuery implements AutoCloseable {
    private final Run run;
    private final QueryPlans plans;
    private final StreamPlan plan;
    private final BufferAllocator allocator;
    private final @Nullable OpenWindows windows;
    private Run part;
    private Outcome piece = Outcome.NOTHING;
    private long given;
    private boolean ended;

    StreamingQuery(Run run, QueryPlans plans, StreamPlan plan, BufferAllocator allocator) {
        this.run = run;
        this.plans = plans;
        this.plan = plan;
        this.allocator = allocator;
        TumblingWindow window = plan.window();
        this.windows = window == null
                ? null
                : new OpenWindows(window, Objects.requireNonNull(plan.stream().watermark()), run.lateRows());
        plan.stream().claim(run);
        this.part = run.newPart();
    }

    /// The result's next batch, or null after the last.
    @Nullable
    ArrowRecordBatch next() {
        while (true) {
            ArrowRecordBatch batch = piece.batches().get();
            if (batch != null) {
                given += batch.getLength();
                return batch;
            }
            if (ended || given == plan.limit()) {
                return null;
            }
            part.release();
            part = run.newPart();
            piece = nextPiece()
                    .map(next -> Queries.startBounded(part, plans.withAnalyzed(next), allocator))
                    .orElse(Outcome.NOTHING);
        }
    }

    private Optional<Plan> nextPiece() {
        TableSource batch = plan.stream().next(part);
        ended = batch == null;
        long wanted = plan.limit() == Long.MAX_VALUE ? Long.MAX_VALUE : plan.limit() - given;
        if (windows == null) {
            return Optional.ofNullable(batch).map(rows -> plan.over(List.of(rows), null, wanted));
        }
        return (batch == null ? windows.finish() : windows.add(batch, part))
                .map(closed -> plan.over(closed.batches(), closed.times(), wanted));
    }

    @Override
    public void close() {
        part.release();
        if (windows != null) {
            windows.close();
        }
    }
}
