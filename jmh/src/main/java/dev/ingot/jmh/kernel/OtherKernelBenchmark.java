package dev.ingot.jmh.kernel;

import dev.ingot.runtime.kernel.Hashing;
import dev.ingot.runtime.kernel.Masks;
import dev.ingot.runtime.kernel.RangeKernel;
import dev.ingot.runtime.kernel.SearchKernel;
import dev.ingot.runtime.kernel.SelectKernel;
import dev.ingot.runtime.memory.Memory;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;

/// The kernels that take one kind of input. A row of [#search] is a byte.
@OperationsPerInvocation(AtEachWidth.ROWS)
public class OtherKernelBenchmark extends AtEachWidth {
    private static final int NEEDLE_BYTES = 7;

    private long floats;
    private long doubles;
    private long letters;
    private long denseMask;
    private long sparseMask;
    private long result;

    @Override
    void prepare() {
        floats = allocator.allocate(4L * ROWS);
        doubles = allocator.allocate(8L * ROWS);
        letters = allocator.allocate(ROWS + NEEDLE_BYTES);
        for (int row = 0; row < ROWS; row++) {
            Memory.putFloat(floats + 4L * row, random.nextFloat());
            Memory.putDouble(doubles + 8L * row, random.nextDouble());
        }
        for (int i = 0; i < ROWS + NEEDLE_BYTES; i++) {
            Memory.putByte(letters + i, (byte) random.nextInt('a', 'q'));
        }
        denseMask = randomMask(ROWS, 0.5);
        sparseMask = randomMask(ROWS, 0.02);
        result = allocator.allocate(8L * BATCH);
    }

    @Benchmark
    public void floatRange() {
        for (long row = 0; row < ROWS; row += BATCH) {
            RangeKernel.floats(floats + 4 * row, BATCH, 0.25f, 0.75f, result);
        }
    }

    @Benchmark
    public void doubleRange() {
        for (long row = 0; row < ROWS; row += BATCH) {
            RangeKernel.doubles(doubles + 8 * row, BATCH, 0.25, 0.75, result);
        }
    }

    @Benchmark
    public void selectDense() {
        select(denseMask);
    }

    @Benchmark
    public void selectSparse() {
        select(sparseMask);
    }

    @Benchmark
    public int search() {
        int found = 0;
        for (long row = 0; row < ROWS; row += BATCH) {
            found += SearchKernel.indexOf(letters + row, BATCH, letters + ROWS, NEEDLE_BYTES, (byte) 0);
        }
        return found;
    }

    @Benchmark
    public void hash() {
        for (long row = 0; row < ROWS; row += BATCH) {
            Hashing.mixAll(doubles + 8 * row, BATCH, result);
        }
    }

    private void select(long masks) {
        for (long row = 0; row < ROWS; row += BATCH) {
            long mask = masks + row / Byte.SIZE;
            SelectKernel.select(mask, BATCH, Masks.count(mask, BATCH), result);
        }
    }
}
