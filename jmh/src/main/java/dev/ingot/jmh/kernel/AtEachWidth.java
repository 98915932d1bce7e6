package dev.ingot.jmh.kernel;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.kernel.Masks;
import dev.ingot.runtime.kernel.Simd;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.vector.Bitmaps;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/// What the suites share. Kernels are chosen once in a JVM, and JMH forks one for each value of a parameter.
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@Fork(1)
public abstract class AtEachWidth {
    /// Enough that the branch predictor cannot learn them, and few enough to stay in the caches.
    static final int ROWS = 1 << 17;

    static final int BATCH = QueryResources.DEFAULT_BATCH_ROWS;

    /// The widest vectors that the processor has, ARM's width, and the portable twins.
    @Param({"widest", "128", "0"})
    public String bits = "";

    final SplittableRandom random = new SplittableRandom(1);
    final Allocator allocator = new Allocator(LimitedBudget.unlimited());

    @Setup
    public void setUp() {
        if (!bits.equals("widest")) {
            System.setProperty(Simd.PROPERTY, bits);
            if (Simd.BITS != Integer.parseInt(bits)) {
                throw new IllegalStateException("kernels run at " + Simd.BITS + " bits, not " + bits);
            }
        }
        prepare();
    }

    abstract void prepare();

    @TearDown
    public void tearDown() {
        allocator.close();
    }

    /// A mask in which each bit is set with the given chance.
    long randomMask(int size, double share) {
        long mask = allocator.allocateZeroed(Masks.bytesFor(size));
        for (int bit = 0; bit < size; bit++) {
            if (random.nextDouble() < share) {
                Bitmaps.set(mask, bit);
            }
        }
        return mask;
    }
}
