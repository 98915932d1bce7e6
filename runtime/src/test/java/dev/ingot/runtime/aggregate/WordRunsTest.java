package dev.ingot.runtime.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.LimitedBudget;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WordRunsTest {
    private final SplittableRandom random = new SplittableRandom(5);
    private final Allocator allocator = new Allocator(new LimitedBudget(1 << 26));
    private final Arena arena = new Arena(allocator);

    @AfterEach
    void free() {
        allocator.close();
    }

    @Test
    void selectsWhatSortingWould() {
        long[] extremes = {Long.MIN_VALUE, -1, 0, Long.MAX_VALUE};
        for (int round = 0; round < 300; round++) {
            int count = random.nextInt(1, 400);
            long[] values = round % 2 == 0
                    ? random.longs(count).toArray()
                    : random.ints(count, 0, extremes.length)
                            .mapToLong(index -> extremes[index])
                            .toArray();
            long[] ranks = random.longs(4, 0, count).sorted().toArray();
            long words = copy(arena, values);
            WordRuns.select(words, count, ranks);
            Arrays.sort(values);
            for (long rank : ranks) {
                assertThat(WordRuns.get(words, rank)).isEqualTo(values[(int) rank]);
            }
        }
    }

    static long copy(Arena arena, long[] values) {
        long words = arena.allocate((long) values.length * Long.BYTES);
        for (int index = 0; index < values.length; index++) {
            WordRuns.put(words, index, values[index]);
        }
        return words;
    }
}
