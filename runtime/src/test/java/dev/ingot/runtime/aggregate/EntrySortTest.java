package dev.ingot.runtime.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.type.Primitive;
import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class EntrySortTest {
    private final SplittableRandom random = new SplittableRandom(5);
    private final Allocator allocator = new Allocator(new LimitedBudget(1 << 26));
    private final Arena arena = new Arena(allocator);

    @AfterEach
    void free() {
        allocator.close();
    }

    @Test
    void sortsStringsThatShareLongPrefixesStably() {
        byte[] symbols = {0, 1, 'a', -1};
        for (int round = 0; round < 40; round++) {
            byte[][] strings = new byte[random.nextInt(1, 600)][];
            long[] cells = new long[2 * strings.length];
            int shared = random.nextInt(80);
            for (int index = 0; index < strings.length; index++) {
                strings[index] = new byte[shared + random.nextInt(12)];
                for (int place = shared; place < strings[index].length; place++) {
                    strings[index][place] = symbols[random.nextInt(symbols.length)];
                }
                cells[2 * index] = arena.copyOf(strings[index]);
                cells[2 * index + 1] = strings[index].length;
            }
            long entries = WordRunsTest.copy(arena, cells);
            int width = 2 * Long.BYTES;
            long sorted = EntrySort.addresses(
                    arena, entries, strings.length, width, new EntryOrder.ByValue(Primitive.BINARY));
            assertThat(IntStream.range(0, strings.length)
                            .mapToObj(place -> (int) (WordRuns.get(sorted, place) - entries) / width))
                    .containsExactlyElementsOf(IntStream.range(0, strings.length)
                            .boxed()
                            .sorted(Comparator.comparing(index -> strings[index], Arrays::compareUnsigned))
                            .toList());
        }
    }

    @Test
    void sortsAnyNumberOfRunsStably() {
        for (int runs = 1; runs < 40; runs++) {
            long[] keys = IntStream.range(0, runs)
                    .boxed()
                    .flatMapToLong(
                            _ -> random.longs(random.nextInt(1, 30), -20, 20).sorted())
                    .toArray();
            long entries = WordRunsTest.copy(arena, keys);
            long sorted =
                    EntrySort.addressesByNumber(arena, entries, keys.length, Long.BYTES, new EntryOrder.ByNumber(0));
            assertThat(IntStream.range(0, keys.length)
                            .mapToObj(place -> (int) (WordRuns.get(sorted, place) - entries) / Long.BYTES))
                    .containsExactlyElementsOf(IntStream.range(0, keys.length)
                            .boxed()
                            .sorted(Comparator.comparingLong(index -> keys[index]))
                            .toList());
        }
    }
}
