package dev.ingot.engine;

import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.function.time.TumblingWindow;
import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.table.LoadedTable;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Selections;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/// The rows of a stream whose windows the watermark has not passed yet, in the engine's memory.
final class OpenWindows implements AutoCloseable {
    /// The rows of windows that are over: those of `batches` whose times are in `times`.
    record Closed(List<LoadedTable> batches, Range times) {}

    /// @param times of its rows that were not late
    private record Held(LoadedTable rows, Range times) {}

    private final TumblingWindow window;
    private final StreamSource.Watermark watermark;
    private final AtomicLong lateRows;
    private final List<Held> held = new ArrayList<>();

    /// The start of the first window that is still open.
    private long openFrom = Long.MIN_VALUE;

    private long latest = Long.MIN_VALUE;

    /// The value of `openFrom` when batches were last dropped.
    private long droppedBefore = Long.MIN_VALUE;

    OpenWindows(TumblingWindow window, StreamSource.Watermark watermark, AtomicLong lateRows) {
        this.window = window;
        this.watermark = watermark;
        this.lateRows = lateRows;
    }

    /// Takes a batch, and gives the windows that it closes, if any have rows. They last until the next call.
    Optional<Closed> add(TableSource batch, Run run) {
        dropClosed();
        Range times = timesOnTime(batch, run.resources());
        if (times == null) {
            return Optional.empty();
        }
        LoadedTable copy = new TableLoader(run).copy(batch);
        copy.retain();
        held.add(new Held(copy, times));
        latest = Math.max(latest, times.max());
        if (latest < Long.MIN_VALUE + watermark.delay()) {
            return Optional.empty();
        }
        long start = TumblingWindow.start(latest - watermark.delay(), window);
        if (start <= openFrom) {
            return Optional.empty();
        }
        Optional<Closed> closed = closeThrough(start - 1);
        openFrom = start;
        return closed;
    }

    /// Gives every window that is left, at the stream's end.
    Optional<Closed> finish() {
        dropClosed();
        return closeThrough(Long.MAX_VALUE);
    }

    private Optional<Closed> closeThrough(long last) {
        List<LoadedTable> batches =
                Lists.map(Lists.filter(held, each -> each.times().min() <= last), Held::rows);
        return batches.isEmpty() ? Optional.empty() : Optional.of(new Closed(batches, new Range(openFrom, last)));
    }

    private void dropClosed() {
        if (droppedBefore == openFrom) {
            return;
        }
        droppedBefore = openFrom;

        // A batch's rows were judged when it came, so only those from then on can be open.
        held.removeIf(each -> {
            boolean closed = each.times().max() < openFrom;
            if (closed) {
                each.rows().close();
            }
            return closed;
        });
    }

    /// Counts the late rows, and gives the range of the others' times.
    private @Nullable Range timesOnTime(TableSource batch, QueryResources resources) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        long late = 0;
        try (TableScan scan = batch.scan(new ScanRequest(List.of(watermark.column()), List.of(), resources))) {
            BatchReader reader = scan.reader();
            for (int morsel = 0; morsel < scan.morselCount(); morsel++) {
                reader.open(morsel);
                for (int rows = reader.next(); rows > 0; rows = reader.next()) {
                    ColumnVector times = reader.column(0, Selections.IDENTITY, rows);
                    for (int row = 0; row < rows; row++) {
                        if (times.isNull(row)) {
                            continue;
                        }
                        long time = Integers.get(times, row);
                        if (time < openFrom) {
                            late++;
                        } else {
                            min = Math.min(min, time);
                            max = Math.max(max, time);
                        }
                    }
                }
            }
        }
        lateRows.addAndGet(late);
        return min <= max ? new Range(min, max) : null;
    }

    @Override
    public void close() {
        held.forEach(each -> each.rows().close());
        held.clear();
    }
}
