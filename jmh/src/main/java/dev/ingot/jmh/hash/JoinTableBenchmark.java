package dev.ingot.jmh.hash;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.hash.HashJoinTable;
import dev.ingot.runtime.hash.JoinRows;
import dev.ingot.runtime.hash.JoinTable;
import dev.ingot.runtime.hash.SortedJoinTable;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.row.RowBuffer;
import dev.ingot.runtime.row.RowBytes;
import dev.ingot.runtime.row.RowPage;
import dev.ingot.runtime.vector.Selections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/// Builds and probes each kind of [JoinTable], on unique keys in random order with a long for a payload.
public class JoinTableBenchmark extends AtEachSize {
    private static final int PROBES = 2048 * BATCH;
    private static final int PAYLOAD = JoinRows.headerBytes(true);

    /// A dense table's keys are one in this many of their range, so that it needs its bitmap.
    private static final long DENSE_STEP = 4;

    public enum Kind {
        DENSE,
        HASH,
        SORTED
    }

    @Param
    public Kind kind = Kind.HASH;

    private final long entries = allocator.allocate((long) BATCH * Long.BYTES);
    private final long matched = allocator.allocate((long) BATCH * Integer.BYTES);
    private final long scratch = allocator.allocate((long) BATCH * JoinTable.SCRATCH_BYTES);
    private List<RowPage> rows = List.of();
    private @Nullable JoinTable table;
    private long probes;

    @Setup
    public void setUp() {
        RowBuffer buffer = new RowBuffer(new Arena(allocator), RowBytes.stride(PAYLOAD, Long.BYTES));
        for (int number : shuffledKeys(keys, 1)) {
            long row = buffer.append();
            Memory.putLong(row, word(number));
            Memory.putLong(row + PAYLOAD, 1);
        }
        rows = buffer.drain();
        table = index(allocator);
        LongStream words = IntStream.of(shuffledKeys(PROBES, 2)).mapToLong(this::word);
        probes = store((kind == Kind.SORTED ? words.sorted() : words).toArray());
        if (probe() != PROBES || (kind == Kind.DENSE && table instanceof HashJoinTable)) {
            throw new IllegalStateException("the table misses keys, or is not " + kind);
        }
    }

    /// The time is for the whole table.
    @Benchmark
    public boolean build() {
        try (Allocator memory = allocator.child()) {
            return index(memory).isUnique();
        }
    }

    /// Every probe matches and reads its payload. They come in random order, but ascending for a sorted table.
    @Benchmark
    @OperationsPerInvocation(PROBES)
    public long probe() {
        JoinTable built = Objects.requireNonNull(table);
        long sum = 0;
        for (long first = 0; first < PROBES; first += BATCH) {
            sum += sumPayloads(
                    built.probe(probes + first * Long.BYTES, Selections.IDENTITY, BATCH, entries, matched, scratch));
        }
        return sum;
    }

    private long sumPayloads(int matches) {
        long sum = 0;
        for (int i = 0; i < matches; i++) {
            sum += Memory.getLong(Memory.getLong(entries + (long) Selections.get(matched, i) * Long.BYTES) + PAYLOAD);
        }
        return sum;
    }

    private long word(int number) {
        return kind == Kind.DENSE ? number * DENSE_STEP : randomWord(number);
    }

    private JoinTable index(Allocator memory) {
        JoinRows build = new JoinRows(rows, List.of(), true, Long.BYTES);
        QueryResources resources = QueryResources.serial(memory);
        return switch (kind) {
            case DENSE -> JoinTable.of(build, PROBES, resources);
            case HASH -> new HashJoinTable(build, resources);
            case SORTED -> new SortedJoinTable(build, resources);
        };
    }
}
