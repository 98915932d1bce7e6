package dev.ingot.runtime.filter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.RandomColumn;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PruningTest {
    private final Allocator allocator = new Allocator(LimitedBudget.unlimited());

    @AfterEach
    void freeMemory() {
        allocator.close();
    }

    @Test
    void neverPrunesAZoneInWhichARowPasses() {
        int pruned = 0;
        for (int seed = 0; seed < 4000; seed++) {
            try (Allocator keys = allocator.child()) {
                SplittableRandom random = new SplittableRandom(seed);
                DataType type = RandomColumn.TYPES.get(seed % RandomColumn.TYPES.size());
                int rows = random.nextInt(1, 5);
                List<RandomColumn> columns =
                        List.of(RandomColumn.of(random, type, rows), RandomColumn.of(random, type, rows));
                RandomFilters.Case test = new RandomFilters(random, keys, columns).next();

                assertThat(mayMatch(test.filter(), Zone.UNKNOWN)
                                || IntStream.range(0, rows).noneMatch(test.passes()))
                        .isTrue();
                if (!Pruning.mayMatch(
                        List.of(test.filter()),
                        column -> zoneOf(columns.get(column).values()))) {
                    assertThat(IntStream.range(0, rows).filter(test.passes()))
                            .as("seed %d: %s", seed, test.filter())
                            .isEmpty();
                    pruned++;
                }
            }
        }
        assertThat(pruned).isGreaterThan(400);
    }

    @Test
    void prunesExactlyTheRangesThatHoldNoKeyOfABitmap() {
        TreeSet<Long> keys = new TreeSet<>(List.of(-10L, 53L, 54L, 117L, 260L));
        ScanFilter filter = new ScanFilter.InKeys(0, RandomFilters.bitmap(allocator, keys));
        for (long min = -15; min < 270; min++) {
            for (long max = min; max < 270; max++) {
                assertThat(mayMatch(filter, Zone.ofIntegers(false, new Range(min, max))))
                        .isEqualTo(!keys.subSet(min, max + 1).isEmpty());
            }
        }
    }

    @Test
    void prunesByPrefix() {
        Bytes none = Bytes.utf8("");
        ScanFilter filter = new ScanFilter.Matches(0, Bytes.utf8("for"), List.of(), none, false);

        assertThat(mayMatch(filter, Zone.ofStrings(false, Bytes.utf8("forest"), Bytes.utf8("z"))))
                .isTrue();
        assertThat(mayMatch(filter, Zone.ofStrings(false, Bytes.utf8("fos"), Bytes.utf8("z"))))
                .isFalse();
        assertThat(mayMatch(filter, Zone.ofStrings(false, none, Bytes.utf8("fo"))))
                .isFalse();
    }

    private static boolean mayMatch(ScanFilter filter, Zone zone) {
        return Pruning.mayMatch(List.of(filter), column -> zone);
    }

    private static Zone zoneOf(List<Object> values) {
        List<Object> sorted = values.stream()
                .filter(Objects::nonNull)
                .sorted(RandomFilters::compare)
                .toList();
        boolean nulls = sorted.size() < values.size();
        return switch (sorted.isEmpty() ? null : sorted.getFirst()) {
            case null -> Zone.ALL_NULL;
            case Long min -> Zone.ofIntegers(nulls, new Range(min, (Long) sorted.getLast()));
            case Double min -> Zone.ofFloating(nulls, min, (Double) sorted.getLast());
            default -> Zone.ofStrings(nulls, (Bytes) sorted.getFirst(), (Bytes) sorted.getLast());
        };
    }
}
