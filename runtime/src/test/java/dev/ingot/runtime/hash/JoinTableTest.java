package dev.ingot.runtime.hash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.exec.Cancellation;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.exec.Scheduler;
import dev.ingot.runtime.filter.KeySet;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.memory.MemoryBudget;
import dev.ingot.runtime.row.IntegerField;
import dev.ingot.runtime.row.RowBuffer;
import dev.ingot.runtime.row.RowBytes;
import dev.ingot.runtime.row.RowPage;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.Selections;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Every kind of table against a `HashMap` of the same rows.
class JoinTableTest {
    private static final int PAYLOAD = JoinRows.headerBytes(true);
    private static final int BATCH = 1000;

    private final MemoryBudget budget = LimitedBudget.unlimited();
    private final Scheduler scheduler = new Scheduler();
    private final Allocator allocator = new Allocator(budget);
    private final QueryResources resources = new QueryResources(allocator, scheduler, 3, 1024, new Cancellation());

    @AfterEach
    void leaksNothing() {
        scheduler.close();
        allocator.close();
        assertThat(budget.reserved()).isZero();
    }

    /// Keys are `first + step * n`, with n drawn from below `choices`, or counting up when that is 0.
    @ParameterizedTest
    @CsvSource({
        "0, 0, 0, 1",
        "1, 0, 0, 1",
        "500, 0, -250, 1",
        "500, 0, 7, 3",
        "5000, 300, -9, 5",
        "70000, 0, 1, 40",
        "70000, 30000, 0, 4294967296",
        "3000, 1, 42, 1",
        "2, 0, -9223372036854775808, -1",
        "100, 0, 9223372036854775708, 1"
    })
    void findsEveryRowOfEachKey(int rows, int choices, long first, long step) {
        SplittableRandom random = new SplittableRandom(rows);
        long[] keys = LongStream.range(0, rows)
                .map(row -> first + step * (choices == 0 ? row : random.nextInt(choices)))
                .toArray();
        Map<Long, List<Integer>> expected = new HashMap<>();
        for (int row = 0; row < rows; row++) {
            expected.computeIfAbsent(keys[row], _ -> new ArrayList<>()).add(row);
        }
        long[] probes = LongStream.concat(
                        LongStream.of(0, -1, Long.MIN_VALUE, Long.MAX_VALUE, first - 1, first + step * rows),
                        random.ints(BATCH - 6, 0, rows + 1).mapToLong(n -> first + step * n + (n % 5 == 4 ? 1 : 0)))
                .toArray();

        List<Function<JoinRows, JoinTable>> kinds = List.of(
                build -> JoinTable.of(build, 0, resources),
                build -> new HashJoinTable(build, resources),
                build -> new SortedJoinTable(build, resources));
        for (Function<JoinRows, JoinTable> kind : kinds) {
            JoinRows build = write(keys);
            JoinTable table = kind.apply(build);
            assertThat(table.isUnique()).isEqualTo(expected.size() == rows);
            assertThat(RowPage.countRows(table.rows())).isEqualTo(rows);
            assertProbes(table, probes, expected);
            // Enough lookups that mostly succeed make a small hash table take shortcuts.
            for (int round = 0; rows > 0 && rows <= 500 && round < 3 + 16 * rows / BATCH; round++) {
                boolean someMiss = round % 2 == 0;
                assertProbes(
                        table,
                        random.ints(BATCH, 0, rows)
                                .mapToLong(n -> keys[n] + (someMiss && n % 9 == 8 ? 1 : 0))
                                .toArray(),
                        expected);
            }
            assertHolds(KeySets.of(table, IntegerField.WORD, build.keyed(), 1_000_000, resources), keys);
        }
    }

    private JoinRows write(long[] keys) {
        RowBuffer buffer = new RowBuffer(new Arena(allocator), RowBytes.stride(PAYLOAD, Integer.BYTES));
        for (int i = 0; i < keys.length; i++) {
            long row = buffer.append();
            Memory.putLong(row, keys[i]);
            Memory.putInt(row + PAYLOAD, i);
        }
        return new JoinRows(buffer.drain(), List.of(), true, Integer.BYTES);
    }

    private void assertProbes(JoinTable table, long[] probes, Map<Long, List<Integer>> expected) {
        long words = allocator.allocate(BATCH * 8);
        long entries = allocator.allocateZeroed(BATCH * 8);
        long matched = allocator.allocate(BATCH * 4);
        for (int i = 0; i < BATCH; i++) {
            Memory.putLong(words + 8L * i, probes[i]);
        }
        int matches = table.probe(
                words,
                Selections.IDENTITY,
                BATCH,
                entries,
                matched,
                allocator.allocate(BATCH * JoinTable.SCRATCH_BYTES));
        assertThat(IntStream.range(0, matches)
                        .map(i -> Selections.get(matched, i))
                        .toArray())
                .containsExactly(IntStream.range(0, BATCH)
                        .filter(i -> expected.containsKey(probes[i]))
                        .toArray());
        for (int i = 0; i < BATCH; i += 7) {
            List<Integer> found = new ArrayList<>();
            for (long entry = Memory.getLong(entries + 8L * i);
                    entry != 0;
                    entry = table.isUnique() ? 0 : Memory.getLong(entry + JoinRows.NEXT_OFFSET)) {
                found.add(Memory.getInt(entry + PAYLOAD));
            }
            assertThat(found.stream().sorted().toList()).isEqualTo(expected.getOrDefault(probes[i], List.of()));
        }
    }

    private static void assertHolds(KeySet set, long[] keys) {
        assertThat(Arrays.stream(keys)
                        .filter(key -> !set.range().contains(new Range(key, key))
                                || !switch (set) {
                                    case KeySet.Bounds _ -> true;
                                    case KeySet.Bitmap(Range range, long bits) ->
                                        Bitmaps.get(bits, (int) (key - range.min()));
                                    case KeySet.Bloom bloom -> {
                                        long hash = KeySet.Bloom.hash(key);
                                        yield (~Memory.getLong(KeySet.Bloom.word(bloom.words(), bloom.wordBits(), hash))
                                                        & KeySet.Bloom.mask(hash))
                                                == 0;
                                    }
                                }))
                .isEmpty();
    }
}
