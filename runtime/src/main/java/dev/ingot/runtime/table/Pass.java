package dev.ingot.runtime.table;

import dev.ingot.runtime.exec.Progress;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.exec.Task;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;

/// Parallel scans of every row of some columns, outside any query plan.
///
/// @param open starts a scan
record Pass(Function<ScanRequest, TableScan> open, QueryResources resources) {
    /// Takes the morsels that one thread reads.
    interface Visitor {
        void visit(int morsel, BatchReader reader);
    }

    /// Gives each morsel to one of the visitors, of which each thread makes one. The allocator that they are offered
    /// closes when the pass ends.
    void run(List<Integer> columns, Function<Allocator, Visitor> visitors) {
        try (Allocator scratch = resources.allocator().child();
                TableScan scan = open.apply(new ScanRequest(columns, List.of(), resources.withAllocator(scratch)))) {
            AtomicInteger next = new AtomicInteger();
            List<Task> tasks = new ArrayList<>();
            while (tasks.size() < Math.min(resources.threads(), scan.morselCount())) {
                BatchReader reader = scan.reader();
                Visitor visitor = visitors.apply(scratch);
                tasks.add(() -> {
                    int morsel = next.getAndIncrement();
                    if (morsel >= scan.morselCount()) {
                        return Progress.DONE;
                    }
                    reader.open(morsel);
                    visitor.visit(morsel, reader);
                    return Progress.MORE;
                });
            }
            resources.start(tasks).await();
        }
    }

    void runOverAll(int columnCount, Function<Allocator, Visitor> visitors) {
        run(IntStream.range(0, columnCount).boxed().toList(), visitors);
    }

    /// The same scans, on the caller's thread alone.
    Pass serial() {
        return new Pass(open, resources.alone());
    }

    Pass inBatchesOf(int rows) {
        return new Pass(open, resources.withBatchRows(rows));
    }
}
