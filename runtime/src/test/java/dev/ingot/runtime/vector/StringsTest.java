package dev.ingot.runtime.vector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.memory.Memory;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class StringsTest {
    private final SplittableRandom random = new SplittableRandom(11);
    private final Allocator allocator = new Allocator(LimitedBudget.unlimited());
    private final RandomVectors vectors = new RandomVectors(random, allocator);

    @AfterEach
    void freeMemory() {
        allocator.close();
    }

    @Test
    void comparesAsUnsignedBytes() {
        for (int round = 0; round < 5000; round++) {
            byte[] a = RandomColumn.string(random, random.nextInt(30)).toArray();
            byte[] b = Arrays.copyOf(a, random.nextBoolean() ? a.length : random.nextInt(30));
            if (b.length > 0 && random.nextBoolean()) {
                b[random.nextInt(b.length)] = (byte) random.nextInt();
            }
            long left = vectors.copyOf(a);
            long right = vectors.copyOf(b);

            assertThat(Strings.equal(left, a.length, right, b.length)).isEqualTo(Arrays.equals(a, b));
            assertThat(Integer.signum(Strings.compare(left, a.length, right, b.length)))
                    .isEqualTo(Integer.signum(Arrays.compareUnsigned(a, b)));
        }
    }

    @Test
    void copiesExactlyTheBytesGiven() {
        for (int length = 0; length < 100; length++) {
            long from = vectors.rubbish(length);
            long to = vectors.rubbish(length);

            Strings.copy(from, to, length);
            assertThat(Memory.getBytes(to, length)).isEqualTo(Memory.getBytes(from, length));
        }
    }
}
