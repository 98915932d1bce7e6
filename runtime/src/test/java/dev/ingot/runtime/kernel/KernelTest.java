package dev.ingot.runtime.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.filter.KeySet;
import dev.ingot.runtime.filter.RandomFilters;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.Bitmaps;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.RandomColumn;
import dev.ingot.runtime.vector.RandomVectors;
import dev.ingot.runtime.vector.Selections;
import dev.ingot.runtime.vector.Strings;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Each kernel as this JVM chooses it, and its portable twin, against plain Java. Buffers have the exact size.
class KernelTest {
    private static final int ROUNDS = 150;

    private final SplittableRandom random = new SplittableRandom(7);
    private final Allocator allocator = new Allocator(LimitedBudget.unlimited());
    private final RandomVectors vectors = new RandomVectors(random, allocator);

    @AfterEach
    void freeMemory() {
        allocator.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4, 8})
    void findsIntegersInARange(int width) {
        for (int round = 0; round < ROUNDS; round++) {
            long[] values = integers(width, rows());
            long a = integer(random.nextBoolean() ? width : Long.BYTES);
            long b = integer(random.nextBoolean() ? width : Long.BYTES);
            Range range = new Range(Math.min(a, b), Math.max(a, b));
            long address = store(values, width);

            assertMasks(
                    values.length,
                    row -> range.min() <= values[row] && values[row] <= range.max(),
                    mask -> RangeKernel.integers(address, width, values.length, range, mask),
                    mask -> RangeKernel.portableIntegers(
                            address, width, 0, values.length, range.min(), range.max(), mask));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4, 8})
    void foldsTheSelectedIntegers(int width) {
        for (int round = 0; round < ROUNDS; round++) {
            // A long run of the greatest value fills the lanes of a sum.
            long[] values = round == 0
                    ? LongStream.generate(() -> Long.MAX_VALUE >> -(Byte.SIZE * width))
                            .limit(QueryResources.MAX_BATCH_ROWS)
                            .toArray()
                    : integers(width, rows());
            int gap = round % 2 == 0 ? 1 : random.nextInt(2, 20);
            int[] selected = IntStream.range(0, values.length)
                    .filter(_ -> random.nextInt(gap) == 0)
                    .toArray();
            long selection = store(IntStream.of(selected).asLongStream().toArray(), Integer.BYTES);
            long validity = round % 3 == 0 ? 0 : store(integers(1, (int) Bitmaps.bytesFor(values.length)), 1);
            LongSummaryStatistics expected = IntStream.of(selected)
                    .filter(row -> validity == 0 || Bitmaps.get(validity, row))
                    .mapToLong(row -> values[row])
                    .summaryStatistics();
            long address = store(values, width);
            long mask = allocator.allocate(Masks.bytesFor(values.length));

            assertThat(FoldKernel.count(validity, selection, selected.length)).isEqualTo(expected.getCount());
            assertThat(FoldKernel.sum(address, width, validity, selection, selected.length))
                    .isEqualTo(expected.getSum());
            for (long best : new long[] {integer(width), expected.getMin(), expected.getMax()}) {
                assertThat(FoldKernel.extreme(address, width, validity, selection, selected.length, true, best, mask))
                        .isEqualTo(Math.min(best, expected.getMin()));
                assertThat(FoldKernel.extreme(address, width, validity, selection, selected.length, false, best, mask))
                        .isEqualTo(Math.max(best, expected.getMax()));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 8})
    void findsFloatingNumbersInARange(int width) {
        DataType type = width == Float.BYTES ? Primitive.FLOAT : Primitive.DOUBLE;
        for (int round = 0; round < ROUNDS; round++) {
            int rows = rows();
            RandomColumn column = RandomColumn.of(random, type, 0);
            List<Double> values = Stream.generate(column.fresh())
                    .map(value -> width == Float.BYTES ? ((Double) value).floatValue() : (double) value)
                    .limit(rows + 2)
                    .toList();
            double min = values.get(rows);
            double max = values.get(rows + 1);
            long address = vectors.plain(Encoding.plain(type), values.subList(0, rows), row -> true)
                    .values();

            assertMasks(
                    rows,
                    row -> min <= values.get(row) && values.get(row) <= max,
                    width == Float.BYTES
                            ? mask -> RangeKernel.floats(address, rows, (float) min, (float) max, mask)
                            : mask -> RangeKernel.doubles(address, rows, min, max, mask),
                    mask -> RangeKernel.portableFloating(address, width, 0, rows, min, max, mask));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4, 8})
    void comparesColumns(int width) {
        for (int round = 0; round < ROUNDS; round++) {
            int rows = rows();
            long[] lefts = integers(width, rows);
            long[] rights = integers(width, rows);
            long left = store(lefts, width);
            long right = store(rights, width);
            boolean equal = random.nextBoolean();

            assertMasks(
                    rows,
                    row -> equal ? lefts[row] == rights[row] : lefts[row] < rights[row],
                    mask -> CompareKernel.compare(left, right, width, rows, equal, mask),
                    mask -> CompareKernel.portable(left, right, width, 0, rows, equal, mask));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4, 8})
    void findsKeysInABitmap(int width) {
        for (int round = 0; round < 2 * ROUNDS; round++) {
            int span = 1 << random.nextInt(12);
            long least = Math.min(integer(random.nextInt(8) == 0 ? Long.BYTES : width), Long.MAX_VALUE - span);
            Set<Long> keys =
                    random.longs(1 + span / 2, least, least + span).boxed().collect(Collectors.toSet());
            long[] values = keysNear(least, span, width);
            KeySet.Bitmap bitmap = RandomFilters.bitmap(allocator, keys);
            long address = store(values, width);
            long scratch = vectors.rubbish(8L * values.length);

            assertMasks(
                    values.length,
                    row -> keys.contains(values[row]),
                    mask -> BitmapKernel.contains(address, width, values.length, bitmap, mask, scratch),
                    mask -> BitmapKernel.portable(address, width, 0, values.length, bitmap, mask));
        }
    }

    /// Scattered or rising slowly, from just below a span to just above it, with the odd stray.
    private long[] keysNear(long least, int span, int width) {
        long[] values = new long[rows()];
        int stride = random.nextInt(-3, 10);
        long key = least + random.nextInt(-2, span);
        for (int row = 0; row < values.length; row++) {
            key = stride < 0 ? least + random.nextInt(-3, span + 3) : key + random.nextInt(stride + 1);
            values[row] =
                    random.nextInt(300) == 0 ? narrow(key + (1L << random.nextInt(64)), width) : narrow(key, width);
        }
        return values;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4, 8})
    void findsKeysInABloomFilter(int width) {
        for (int round = 0; round < ROUNDS; round++) {
            long[] values = integers(width, rows());
            List<Long> keys = LongStream.of(integers(width, 40)).boxed().toList();
            KeySet.Bloom bloom = RandomFilters.bloom(allocator, keys, random.nextInt(1, 5));
            long address = store(values, width);
            long scratch = vectors.rubbish(16L * values.length);

            assertMasks(
                    values.length,
                    row -> {
                        long hash = KeySet.Bloom.hash(values[row]);
                        long word = Memory.getLong(KeySet.Bloom.word(bloom.words(), bloom.wordBits(), hash));
                        return (word | KeySet.Bloom.mask(hash)) == word;
                    },
                    mask -> BloomKernel.mayContain(address, width, values.length, bloom, mask, scratch),
                    mask -> BloomKernel.portable(address, width, 0, values.length, bloom, mask));
        }
    }

    @Test
    void turnsAMaskIntoASelection() {
        for (int round = 0; round < ROUNDS; round++) {
            int rows = rows();
            double share = Math.pow(random.nextDouble(1.1), 3);
            int[] expected = IntStream.range(0, rows)
                    .filter(row -> random.nextDouble() < share)
                    .toArray();
            long mask = allocator.allocateZeroed(Masks.bytesFor(rows));
            IntStream.of(expected).forEach(row -> Bitmaps.set(mask, row));

            for (LongConsumer kernel : List.<LongConsumer>of(
                    selection -> SelectKernel.select(mask, rows, expected.length, selection),
                    selection -> SelectKernel.sparse(mask, rows, selection),
                    selection -> SelectKernel.portableDense(mask, rows, selection))) {
                long selection = vectors.rubbish(4L * (expected.length + SelectKernel.SLACK));
                kernel.accept(selection);
                assertThat(IntStream.range(0, expected.length)
                                .map(i -> Selections.get(selection, i))
                                .toArray())
                        .isEqualTo(expected);
            }
        }
    }

    @Test
    void findsTheFirstOccurrenceOfANeedle() {
        for (int round = 0; round < 20 * ROUNDS; round++) {
            byte[] text = RandomColumn.string(random, rows()).toArray();
            byte[] needle = RandomColumn.string(random, random.nextInt(14)).toArray();
            if (needle.length <= text.length && random.nextBoolean()) {
                System.arraycopy(needle, 0, text, text.length - needle.length, needle.length);
            }
            int expected = new String(text, StandardCharsets.ISO_8859_1)
                    .indexOf(new String(needle, StandardCharsets.ISO_8859_1));
            long textAddress = vectors.copyOf(text);
            long needleAddress = vectors.copyOf(needle);

            assertThat(SearchKernel.indexOf(textAddress, text.length, needleAddress, needle.length, (byte) 0))
                    .isEqualTo(expected);
            assertThat(Strings.indexOf(textAddress, text.length, needleAddress, needle.length))
                    .isEqualTo(expected);
        }
    }

    @Test
    void findsANeedleInEitherCase() {
        for (int round = 0; round < 20 * ROUNDS; round++) {
            String text = letters(rows());
            String needle = letters(random.nextInt(1, 12)).toLowerCase(Locale.ROOT);
            long textAddress = vectors.copyOf(text.getBytes(StandardCharsets.US_ASCII));
            long needleAddress = vectors.copyOf(needle.getBytes(StandardCharsets.US_ASCII));

            assertThat(SearchKernel.indexOf(
                            textAddress, text.length(), needleAddress, needle.length(), Strings.CASE_BIT))
                    .isEqualTo(text.toLowerCase(Locale.ROOT).indexOf(needle));
        }
    }

    private String letters(int count) {
        return new String(random.ints(count, 0, 4).map("abAB"::charAt).toArray(), 0, count);
    }

    @Test
    void hashesManyWordsAsItHashesOne() {
        for (int round = 0; round < ROUNDS; round++) {
            long[] words = integers(Long.BYTES, rows());
            long address = store(words, Long.BYTES);
            long hashes = random.nextBoolean() ? address : vectors.rubbish(8L * words.length);

            Hashing.mixAll(address, words.length, hashes);
            assertThat(IntStream.range(0, words.length)
                            .mapToLong(i -> Memory.getLong(hashes + 8L * i))
                            .toArray())
                    .isEqualTo(LongStream.of(words).map(Hashing::mix).toArray());
        }
    }

    /// Guards against a run that is meant for one width and quietly falls back to another.
    @Test
    @EnabledIfSystemProperty(named = "ingot.test.bits", matches = ".+")
    void runsAtTheWidthThatTheBuildExpects() {
        assertThat(Simd.BITS).isEqualTo(Integer.getInteger("ingot.test.bits"));
    }

    private void assertMasks(int rows, IntPredicate passes, LongConsumer... kernels) {
        BitSet expected = new BitSet();
        IntStream.range(0, rows).filter(passes).forEach(expected::set);
        for (LongConsumer kernel : kernels) {
            long mask = vectors.rubbish(Masks.bytesFor(rows));
            kernel.accept(mask);
            assertThat(BitSet.valueOf(Memory.getBytes(mask, (int) Masks.bytesFor(rows))))
                    .isEqualTo(expected);
        }
    }

    private int rows() {
        return random.nextBoolean() ? Long.SIZE * random.nextInt(5) : random.nextInt(300);
    }

    private long[] integers(int width, int count) {
        return LongStream.generate(() -> integer(width)).limit(count).toArray();
    }

    /// Near zero, near the limits of the width, or anywhere.
    private long integer(int width) {
        long near = random.nextInt(-3, 3);
        long value = switch (random.nextInt(3)) {
            case 0 -> near;
            case 1 -> (1L << (Byte.SIZE * width - 1)) + near;
            default -> random.nextLong();
        };
        return narrow(value, width);
    }

    private static long narrow(long value, int width) {
        int unused = Long.SIZE - Byte.SIZE * width;
        return value << unused >> unused;
    }

    private long store(long[] values, int width) {
        long address = allocator.allocate((long) width * values.length);
        for (int row = 0; row < values.length; row++) {
            Integers.put(address, width, row, values[row]);
        }
        return address;
    }
}
