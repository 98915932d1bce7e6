package dev.ingot.jmh.hash;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.memory.Memory;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/// What the suites share. The sizes fit the first cache, the last cache, and none.
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 2, time = 400, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
public abstract class AtEachSize {
    static final int BATCH = QueryResources.DEFAULT_BATCH_ROWS;

    @Param({"1000", "100000", "10000000"})
    public int keys;

    final Allocator allocator = new Allocator(LimitedBudget.unlimited());

    @TearDown
    public void tearDown() {
        allocator.close();
    }

    /// The numbers of the keys, each as often as the others give or take one, in random order.
    final int[] shuffledKeys(int rows, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int[] numbers = new int[rows];
        for (int row = 0; row < rows; row++) {
            int other = random.nextInt(row + 1);
            numbers[row] = numbers[other];
            numbers[other] = (int) ((long) row * keys / rows);
        }
        return numbers;
    }

    /// A different 64-bit word for each number, with no pattern for a hash function to profit from.
    static long randomWord(int number) {
        return new SplittableRandom(number).nextLong();
    }

    final long store(long[] words) {
        long address = allocator.allocate((long) words.length * Long.BYTES);
        for (int i = 0; i < words.length; i++) {
            Memory.putLong(address + (long) i * Long.BYTES, words[i]);
        }
        return address;
    }
}
