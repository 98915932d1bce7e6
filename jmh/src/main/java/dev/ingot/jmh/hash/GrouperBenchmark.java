package dev.ingot.jmh.hash;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.hash.GroupMerger;
import dev.ingot.runtime.hash.Grouper;
import dev.ingot.runtime.hash.HashGrouper;
import dev.ingot.runtime.hash.RunGrouper;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.row.RowBytes;
import dev.ingot.runtime.row.RowPage;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/// Counts the rows of each key with each kind of [Grouper], merge included. The time is for a row.
public class GrouperBenchmark extends AtEachSize {
    private static final int ROWS = 10_000 * BATCH;
    private static final int COUNT = RowBytes.KEY_WORD;
    private static final int STRIDE = COUNT + Long.BYTES;

    /// As a final aggregate over this many rows has them.
    private static final int PARTITION_BITS = 8;

    private static final long GROUP_LIMIT = 1 << 19;

    public enum Kind {
        /// Random words in random order.
        HASH,
        /// Ascending words.
        RUN
    }

    @Param
    public Kind kind = Kind.HASH;

    private final long groups = allocator.allocate((long) BATCH * Long.BYTES);
    private long words;

    @Setup
    public void setUp() {
        LongStream input = switch (kind) {
            case HASH -> IntStream.of(shuffledKeys(ROWS, 1)).mapToLong(AtEachSize::randomWord);
            case RUN -> LongStream.range(0, ROWS).map(row -> row * keys / ROWS);
        };
        words = store(input.toArray());
        if (group() != Math.min(keys, ROWS)) {
            throw new IllegalStateException("there is not one group for each key");
        }
    }

    @Benchmark
    @OperationsPerInvocation(ROWS)
    public long group() {
        try (Allocator memory = allocator.child()) {
            GroupMerger merger = new GroupMerger(
                    Long.BYTES,
                    _ -> (sources, targets, count, _) -> combine(sources, targets, count),
                    QueryResources.serial(memory));
            return RowPage.countRows(kind == Kind.HASH ? byHash(memory, merger) : byRuns(memory, merger));
        }
    }

    private List<RowPage> byHash(Allocator memory, GroupMerger merger) {
        HashGrouper grouper = new HashGrouper(memory, new Arena(memory), STRIDE, PARTITION_BITS, keys, GROUP_LIMIT);
        countRows(grouper);
        return merger.mergePartitions(List.of(grouper.drain()));
    }

    private List<RowPage> byRuns(Allocator memory, GroupMerger merger) {
        RunGrouper grouper = new RunGrouper(new Arena(memory), STRIDE);
        countRows(grouper);
        grouper.endMorsel(0);
        return merger.mergeRuns(grouper.runs());
    }

    private void countRows(Grouper grouper) {
        for (long first = 0; first < ROWS; first += BATCH) {
            grouper.locate(words + first * Long.BYTES, BATCH, groups);
            for (long i = 0; i < BATCH; i++) {
                add(groups + i * Long.BYTES, 1);
            }
        }
    }

    private static void combine(long sources, long targets, int count) {
        for (long i = 0; i < count; i++) {
            add(targets + i * Long.BYTES, Memory.getLong(Memory.getLong(sources + i * Long.BYTES) + COUNT));
        }
    }

    private static void add(long pointer, long rows) {
        long count = Memory.getLong(pointer) + COUNT;
        Memory.putLong(count, Memory.getLong(count) + rows);
    }
}
