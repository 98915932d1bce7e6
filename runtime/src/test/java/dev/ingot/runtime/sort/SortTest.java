package dev.ingot.runtime.sort;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.memory.SpillSpace;
import dev.ingot.runtime.source.Breaker;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.store.BreakerRig;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Dictionary;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Guarantees;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SortTest {
    private static final double[] REALS = {
        Double.NaN,
        Double.longBitsToDouble(-1),
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY,
        0.0,
        -0.0,
        1.5,
        -1.5
    };
    private static final byte[] LETTERS = {0, 'a', (byte) 0xFF};

    private record Shape(
            DataType type, Encoding encoding, @Nullable Range range, Function<SplittableRandom, Object> values) {}

    private static final List<Shape> SHAPES = List.of(
            new Shape(Primitive.BOOLEAN, Encoding.INT8, new Range(0, 1), random -> random.nextLong(2)),
            new Shape(Primitive.INT, Encoding.INT8, new Range(5, 5), _ -> 5L),
            new Shape(Primitive.SMALLINT, Encoding.INT16, null, random -> (long) (short) (random.nextInt() << 13)),
            new Shape(Primitive.INT, Encoding.INT32, new Range(-3, 900), random -> random.nextLong(-3, 901)),
            new Shape(Primitive.BIGINT, Encoding.INT64, null, random -> random.nextLong() >> random.nextInt(64)),
            new Shape(Primitive.BIGINT, Encoding.INT64, Range.ALL, random -> Long.MAX_VALUE + random.nextLong(-1, 3)),
            new Shape(new DecimalType(38, 0), Encoding.INT128, null, SortTest::wide),
            new Shape(Primitive.FLOAT, Encoding.FLOAT32, null, random -> (double) (float) real(random)),
            new Shape(Primitive.DOUBLE, Encoding.FLOAT64, null, SortTest::real),
            new Shape(Primitive.STRING, Encoding.VIEWS, null, SortTest::text),
            new Shape(Primitive.BINARY, Encoding.OFFSETS, null, SortTest::text));

    private static BigInteger wide(SplittableRandom random) {
        return BigInteger.valueOf(random.nextInt(-2, 3))
                .shiftLeft(new int[] {0, 63, 64, 120}[random.nextInt(4)])
                .add(BigInteger.valueOf(random.nextInt(-1, 2)));
    }

    private static double real(SplittableRandom random) {
        return random.nextBoolean() ? REALS[random.nextInt(REALS.length)] : random.nextGaussian();
    }

    /// Strings that share prefixes of lengths around the edges of words.
    private static Bytes text(SplittableRandom random) {
        int shared = new int[] {0, 5, 12, 40}[random.nextInt(4)];
        byte[] bytes = new byte[shared + random.nextInt(4)];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = i < shared ? (byte) 0xFF : LETTERS[random.nextInt(LETTERS.length)];
        }
        return new Bytes(bytes);
    }

    @SuppressWarnings("unchecked")
    private static Comparator<List<Object>> order(List<SortKey> keys) {
        Comparator<List<Object>> order = (_, _) -> 0;
        for (SortKey key : keys) {
            Comparator<Object> values = (left, right) -> left instanceof Double real && real == (double) right
                    ? 0
                    : ((Comparable<Object>) left).compareTo(right);
            values = key.ascending() ? values : values.reversed();
            order = order.thenComparing(
                    row -> row.get(key.column()),
                    key.nullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
        }
        return order;
    }

    @Test
    void sortAndTopNAgreeWithAComparator() {
        SplittableRandom random = new SplittableRandom(7);
        for (int trial = 0; trial < 300; trial++) {
            List<Shape> shapes = random.ints(1 + random.nextInt(4), 0, SHAPES.size())
                    .mapToObj(SHAPES::get)
                    .toList();
            List<ColumnFormat> formats = new ArrayList<>();
            List<SortKey> keys = new ArrayList<>();
            for (Shape shape : shapes) {
                keys.add(new SortKey(formats.size(), random.nextBoolean(), random.nextBoolean()));
                formats.add(BreakerRig.format(shape.type(), shape.encoding(), random.nextBoolean(), shape.range()));
            }
            formats.add(BreakerRig.format(Primitive.INT, Encoding.INT32, false, null));
            List<List<Object>> rows = new ArrayList<>();
            for (long id = random.nextInt(new int[] {5, 100, 1500}[trial % 3]); id > 0; id--) {
                List<Object> row = new ArrayList<>();
                for (Shape shape : shapes) {
                    boolean isNull = formats.get(row.size()).guarantees().nullable() && random.nextInt(6) == 0;
                    row.add(isNull ? null : shape.values().apply(random));
                }
                row.add(id);
                rows.add(row);
            }
            check(
                    formats,
                    keys,
                    rows,
                    random.nextBoolean() ? Long.MAX_VALUE : random.nextInt(1 << random.nextInt(9)),
                    1 + trial % 5);
        }
    }

    private static void check(
            List<ColumnFormat> formats, List<SortKey> keys, List<List<Object>> rows, long limit, int threads) {
        try (BreakerRig rig = new BreakerRig(threads, limit % 2 == 0 ? 72 : 32)) {
            Breaker breaker = limit == Long.MAX_VALUE
                    ? new SpillingSorter(formats, keys, limit, rig.resources())
                    : new TopN(formats, keys, limit, null, rig.resources());
            rig.feed(breaker, formats, rows);
            List<List<Object>> sorted = rig.read(breaker.finish());
            Comparator<List<Object>> order = order(keys);
            assertThat(new HashSet<>(rows).containsAll(sorted)).isTrue();
            assertThat(new HashSet<>(sorted)).hasSameSizeAs(sorted);
            assertThat(sorted)
                    .as("%s by %s", formats, keys)
                    .usingElementComparator(order)
                    .isEqualTo(rows.stream().sorted(order).limit(limit).toList());
        }
    }

    /// The budget is spent, so runs are short, and many threads make them shorter than one pass can merge.
    @Test
    void spilledRowsThatTieKeepTheirOrder(@TempDir Path folder) {
        SplittableRandom random = new SplittableRandom(8);
        for (int trial = 0; trial < 2 * SHAPES.size(); trial++) {
            Shape shape = SHAPES.get(trial / 2);
            List<ColumnFormat> formats = List.of(
                    BreakerRig.format(shape.type(), shape.encoding(), true, shape.range()),
                    ColumnFormat.plain(Primitive.STRING));
            List<SortKey> keys = List.of(new SortKey(0, random.nextBoolean(), random.nextBoolean()));
            List<List<Object>> rows = new ArrayList<>();
            for (int id = 0; id < 5000; id++) {
                rows.add(Arrays.asList(
                        random.nextBoolean() ? null : shape.values().apply(random), Bytes.utf8("row " + id)));
            }
            long limit = trial % 3 == 0 ? random.nextInt(1, 5000) : Long.MAX_VALUE;
            LimitedBudget budget = new LimitedBudget(1 << 20);
            budget.reserve(13 << 16);
            Allocator allocator = new Allocator(budget, new SpillSpace(folder));
            try (BreakerRig rig = new BreakerRig(trial % 2 == 0 ? 2 : 16, 32, allocator)) {
                Breaker sorter = new SpillingSorter(formats, keys, limit, rig.resources());
                rig.feed(sorter, formats, rows);
                TableSource table = sorter.finish();
                assertThat(table.format(1).guarantees().stable()).isFalse();
                assertThat(table.maxRows()).isEqualTo(Math.min(limit, rows.size()));
                assertThat(rig.read(table))
                        .as("%s by %s", formats, keys)
                        .isEqualTo(
                                rows.stream().sorted(order(keys)).limit(limit).toList());
            }
        }
    }

    @Test
    void stringsMayTieForVeryLong() {
        List<List<Object>> rows = Stream.of("b", "", "a", "ab")
                .map(end -> List.<Object>of(Bytes.utf8("x".repeat(300_000) + end)))
                .toList();
        check(
                List.of(ColumnFormat.plain(Primitive.STRING)),
                List.of(new SortKey(0, true, true)),
                rows,
                Long.MAX_VALUE,
                1);
    }

    @Test
    void codesKeepTheirDictionaryAndOnlyTheFirstKeyAscends() {
        Dictionary dictionary = new Dictionary(new ColumnVector(Encoding.VIEWS, 0, 0), 3, true);
        List<ColumnFormat> formats = List.of(
                new ColumnFormat(
                        Primitive.STRING, Encoding.INT8, dictionary, new Guarantees(false, null, false, false, true)),
                new ColumnFormat(Primitive.INT, Encoding.INT32, null, new Guarantees(false, null, true, true, false)));
        try (BreakerRig rig = new BreakerRig(1, 8)) {
            Breaker sorter = new SpillingSorter(
                    formats, List.of(new SortKey(0, true, true), new SortKey(1, false, true)), 3, rig.resources());
            rig.feed(sorter, formats, List.of(List.of(2L, 1L), List.of(0L, 2L), List.of(2L, 3L)));
            TableSource table = sorter.finish();
            assertThat(rig.read(table)).containsExactly(List.of(0L, 2L), List.of(2L, 3L), List.of(2L, 1L));
            assertThat(table.format(0).dictionary()).isSameAs(dictionary);
            assertThat(table.format(0).guarantees().ascending()).isTrue();
            assertThat(table.format(1).guarantees()).isEqualTo(new Guarantees(false, null, true, false, true));
        }
    }

    @Test
    void topNHoldsLittleEvenIfEveryRowBeatsTheBound() {
        List<ColumnFormat> formats =
                List.of(ColumnFormat.plain(Primitive.BIGINT), ColumnFormat.plain(Primitive.STRING));
        List<List<Object>> rows = LongStream.range(0, 20_000)
                .mapToObj(id -> List.<Object>of(id, Bytes.utf8("payload ".repeat(8))))
                .toList();
        try (BreakerRig rig = new BreakerRig(1, 64)) {
            TopN top = new TopN(formats, List.of(new SortKey(0, false, false)), 2, null, rig.resources());
            rig.feed(top, formats, rows);
            assertThat(rig.read(top.finish())).containsExactly(rows.get(19_999), rows.get(19_998));
            assertThat(rig.resources().allocator().peakBytes()).isLessThan(100_000);
        }
    }

    @Test
    void nestedKeysAreRefused() {
        List<ColumnFormat> formats = List.of(ColumnFormat.plain(new NestedType.ArrayType(Primitive.INT)));
        try (BreakerRig rig = new BreakerRig(1, 8)) {
            assertThatThrownBy(() -> new Sorter(formats, List.of(new SortKey(0, true, true)), rig.resources()))
                    .hasMessage("ordering by ARRAY<INT> is not supported");
        }
    }
}
