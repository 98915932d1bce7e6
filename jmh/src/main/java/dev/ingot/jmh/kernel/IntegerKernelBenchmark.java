package dev.ingot.jmh.kernel;

import dev.ingot.runtime.filter.KeySet;
import dev.ingot.runtime.kernel.BitmapKernel;
import dev.ingot.runtime.kernel.BloomKernel;
import dev.ingot.runtime.kernel.CompareKernel;
import dev.ingot.runtime.kernel.Masks;
import dev.ingot.runtime.kernel.RangeKernel;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.Integers;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;

/// The kernels that take integers of any width.
@OperationsPerInvocation(AtEachWidth.ROWS)
public class IntegerKernelBenchmark extends AtEachWidth {
    private static final int MOST_KEYS = 200_000;
    private static final int BLOOM_WORD_BITS = 12;
    private static final Range SOME = new Range(5, 50);

    @Param({"1", "2", "4", "8"})
    public int width;

    private Range keys = SOME;
    private long scattered;
    private long rising;
    private long filter;
    private long mask;
    private long scratch;

    @Override
    void prepare() {
        keys = new Range(0, Math.min(MOST_KEYS, Long.MAX_VALUE >> (Long.SIZE - Byte.SIZE * width)));
        scattered = allocator.allocate((long) ROWS * width);
        rising = allocator.allocate((long) ROWS * width);
        for (int row = 0; row < ROWS; row++) {
            Integers.put(scattered, width, row, random.nextLong(keys.size()));
            Integers.put(rising, width, row, row * keys.size() / ROWS);
        }
        filter = randomMask(Long.SIZE << BLOOM_WORD_BITS, 0.1);
        mask = allocator.allocate(Masks.bytesFor(BATCH));
        scratch = allocator.allocate(16L * BATCH);
    }

    @Benchmark
    public void range() {
        for (long row = 0; row < ROWS; row += BATCH) {
            RangeKernel.integers(scattered + row * width, width, BATCH, SOME, mask);
        }
    }

    @Benchmark
    public void compare() {
        for (long row = 0; row < ROWS; row += BATCH) {
            CompareKernel.compare(scattered + row * width, rising + row * width, width, BATCH, false, mask);
        }
    }

    @Benchmark
    public void bitmapScattered() {
        bitmap(scattered);
    }

    @Benchmark
    public void bitmapRising() {
        bitmap(rising);
    }

    @Benchmark
    public void bloom() {
        KeySet.Bloom bloom = new KeySet.Bloom(keys, filter, BLOOM_WORD_BITS);
        for (long row = 0; row < ROWS; row += BATCH) {
            BloomKernel.mayContain(scattered + row * width, width, BATCH, bloom, mask, scratch);
        }
    }

    private void bitmap(long values) {
        KeySet.Bitmap bitmap = new KeySet.Bitmap(keys, filter);
        for (long row = 0; row < ROWS; row += BATCH) {
            BitmapKernel.contains(values + row * width, width, BATCH, bitmap, mask, scratch);
        }
    }
}
