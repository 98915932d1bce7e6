package dev.ingot.runtime.hash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.exec.Cancellation;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.exec.Scheduler;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.row.RowPage;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Counts keys with each grouper and its merge, and compares with a `HashMap`.
class GrouperTest {
    private static final int STRIDE = 16;
    private static final int COUNT = 8;
    private static final int BATCH = 500;

    private final Scheduler scheduler = new Scheduler();
    private final Allocator allocator = new Allocator(LimitedBudget.unlimited());
    private final long words = allocator.allocate(BATCH * 8);
    private final long groups = allocator.allocate(BATCH * 8);
    private final GroupMerger merger = new GroupMerger(
            Long.BYTES,
            _ -> (sources, targets, count, _) -> {
                for (int i = 0; i < count; i++) {
                    add(Memory.getLong(targets + 8L * i), Memory.getLong(Memory.getLong(sources + 8L * i) + COUNT));
                }
            },
            new QueryResources(allocator, scheduler, 2, 1024, new Cancellation()));

    @AfterEach
    void close() {
        scheduler.close();
        allocator.close();
    }

    @ParameterizedTest
    @CsvSource({"1, 1000000", "300, 1000000", "30000, 1000000", "3000, 1024", "1000000, 1024"})
    void hashingCountsEachKeyOnce(int distinct, int groupLimit) {
        long[] keys = new SplittableRandom(distinct)
                .longs(60_000, 0, distinct)
                .map(key -> key << 32)
                .toArray();
        List<HashGrouper> threads = Stream.generate(
                        () -> new HashGrouper(allocator, new Arena(allocator), STRIDE, 4, 0, groupLimit))
                .limit(3)
                .toList();
        for (int from = 0; from < keys.length; from += BATCH) {
            count(threads.get(from / BATCH % 3), keys, from);
        }
        assertCounts(
                merger.mergePartitions(threads.stream().map(HashGrouper::drain).toList()), keys);
    }

    @ParameterizedTest
    @CsvSource({"1000000", "1024"})
    void hashingCountsKeysThatComeInRuns(int groupLimit) {
        long[] keys = new SplittableRandom(2)
                .longs(15_000, 0, 9000)
                .flatMap(key -> LongStream.of(key, key, key, key))
                .skip(1)
                .limit(59_500)
                .toArray();
        HashGrouper table = new HashGrouper(allocator, new Arena(allocator), STRIDE, 4, 0, groupLimit);
        for (int from = 0; from < keys.length; from += BATCH) {
            count(table, keys, from);
        }
        assertCounts(merger.mergePartitions(List.of(table.drain())), keys);
    }

    @Test
    void keysWithOneWordGetGroupsOfTheirOwn() {
        HashGrouper table = new HashGrouper(allocator, new Arena(allocator), STRIDE, 2, 0, 1 << 20);
        count(table, new long[BATCH], 0);
        long first = Memory.getLong(groups);
        List<Long> created =
                Stream.iterate(first, table::nextCandidate).limit(30).toList();
        assertThat(created).doesNotHaveDuplicates();
        assertThat(Stream.iterate(first, table::nextCandidate).limit(30).toList())
                .isEqualTo(created);
    }

    @ParameterizedTest
    @CsvSource({"1", "7", "5000", "1000000000"})
    void runsAreJoinedAcrossMorselsAndStayInOrder(int distinct) {
        long[] keys = new SplittableRandom(distinct)
                .longs(30_000, 0, distinct)
                .sorted()
                .toArray();
        List<RunGrouper> threads = Stream.generate(() -> new RunGrouper(new Arena(allocator), STRIDE))
                .limit(2)
                .toList();
        for (int morsel = 0; morsel < keys.length / (2 * BATCH); morsel++) {
            RunGrouper thread = threads.get(morsel % 2);
            count(thread, keys, 2 * morsel * BATCH);
            count(thread, keys, (2 * morsel + 1) * BATCH);
            thread.endMorsel(morsel);
        }
        assertThat(assertCounts(
                        merger.mergeRuns(threads.stream()
                                .flatMap(thread -> thread.runs().stream())
                                .toList()),
                        keys))
                .isSorted();
    }

    @Test
    void arraysAreMergedSlotBySlot() {
        int slots = 40_000;
        long[] keys = new SplittableRandom(1).longs(30_000, 0, slots).toArray();
        List<Long> arrays = Stream.generate(() -> allocator.allocateZeroed(8L * slots))
                .limit(3)
                .toList();
        for (int i = 0; i < keys.length; i++) {
            add(arrays.get(i % 3) + 8 * keys[i] - COUNT, 1);
        }
        assertCounts(merger.mergeArrays(arrays, slots), keys);
    }

    private void count(Grouper grouper, long[] keys, int from) {
        for (int i = 0; i < BATCH; i++) {
            Memory.putLong(words + 8L * i, keys[from + i]);
        }
        grouper.locate(words, BATCH, groups);
        for (int i = 0; i < BATCH; i++) {
            add(Memory.getLong(groups + 8L * i), 1);
        }
    }

    private static void add(long group, long rows) {
        Memory.putLong(group + COUNT, Memory.getLong(group + COUNT) + rows);
    }

    /// Returns the groups' keys in their order.
    private static List<Long> assertCounts(List<RowPage> pages, long[] keys) {
        Map<Long, Long> counts = new LinkedHashMap<>();
        for (RowPage page : pages) {
            for (long row = page.address(); row < page.end(); row += page.stride()) {
                counts.put(Memory.getLong(row), Memory.getLong(row + COUNT));
            }
        }
        assertThat(RowPage.countRows(pages)).isEqualTo(counts.size());
        assertThat(counts)
                .isEqualTo(
                        Arrays.stream(keys).boxed().collect(Collectors.groupingBy(key -> key, Collectors.counting())));
        return List.copyOf(counts.keySet());
    }
}
