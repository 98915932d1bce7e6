package dev.ingot.runtime.partition;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.type.Range;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.ColumnFormat;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.RandomColumn;
import dev.ingot.runtime.vector.RandomVectors;
import dev.ingot.runtime.vector.Selections;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PartitionTest {
    private static final List<ColumnFormat> FORMATS =
            RandomColumn.TYPES.stream().map(ColumnFormat::plain).toList();

    private final Allocator allocator = new Allocator(LimitedBudget.unlimited());
    private final SplittableRandom random = new SplittableRandom(8);
    private final RandomVectors vectors = new RandomVectors(random, allocator);

    @AfterEach
    void close() {
        allocator.close();
    }

    @Test
    void encodedBatchesReadTheSameAtAnotherAddress() {
        BatchCodec codec = new BatchCodec(FORMATS);
        for (int round = 0; round < 150; round++) {
            List<List<Object>> rows = new ArrayList<>();
            Batch batch = randomBatch(rows);
            long written = vectors.rubbish(codec.maxBytes(batch));
            long length = codec.encode(batch, written);
            long moved = vectors.copyOf(Memory.getBytes(written, (int) length));
            allocator.free(written);

            assertThat(BatchCodec.length(moved)).isEqualTo(length);
            assertThat(read(new BatchCodec(FORMATS).decode(moved))).isEqualTo(rows);
        }
    }

    @Test
    void integersAreNarrowedAndMeasuredWithoutWhatLiesUnderNulls() {
        ColumnFormat plain = ColumnFormat.plain(Primitive.BIGINT);
        BatchCodec codec = new BatchCodec(List.of(plain));
        Batch batch = new Batch(3, List.of(vectors.plain(Encoding.INT64, Arrays.asList(-5L, null, 300L), _ -> true)));
        long address = allocator.allocate(codec.maxBytes(batch));
        codec.encode(batch, address);

        assertThat(codec.decode(address).columns().getFirst().encoding()).isEqualTo(Encoding.INT16);
        assertThat(codec.extent(0).format(plain).guarantees().range()).isEqualTo(new Range(-5, 300));
        assertThat(codec.extent(0).format(plain).guarantees().nullable()).isTrue();
    }

    @Test
    void scatteredRowsReachTheirPartitionsInOrder() {
        for (int partitions : new int[] {1, 2, 7}) {
            Map<Integer, List<List<Object>>> expected = new HashMap<>();
            Map<Integer, List<List<Object>>> found = new HashMap<>();
            try (BatchScatter scatter = new BatchScatter(
                    FORMATS,
                    partitions,
                    20_000,
                    QueryResources.serial(allocator),
                    (partition, batch) -> found.computeIfAbsent(partition, _ -> new ArrayList<>())
                            .addAll(read(batch)))) {
                for (int round = 0; round < 40; round++) {
                    List<List<Object>> rows = new ArrayList<>();
                    Batch batch = randomBatch(rows);
                    List<Integer> numbers =
                            random.ints(rows.size(), 0, partitions).boxed().toList();
                    for (int row = 0; row < rows.size(); row++) {
                        expected.computeIfAbsent(numbers.get(row), _ -> new ArrayList<>())
                                .add(rows.get(row));
                    }
                    scatter.add(batch, vectors.selection(numbers));
                }
                scatter.flush();
            }
            assertThat(found).isEqualTo(expected);
        }
    }

    @Test
    void aBufferStopsShortOfHoldingHugeStrings() {
        Bytes huge = new Bytes(new byte[9 << 20]);
        Batch batch = new Batch(4, List.of(vectors.any(Primitive.BINARY, Collections.nCopies(4, huge), _ -> true)));
        BatchBuffer buffer = new BatchBuffer(List.of(ColumnFormat.plain(Primitive.BINARY)), allocator, 8);

        assertThat(buffer.append(batch, Selections.IDENTITY, 4)).isEqualTo(1);
        assertThat(buffer.append(batch, Selections.IDENTITY, 4)).isZero();
    }

    @Test
    void equalKeysMeetInAnyEncoding() {
        List<Long> integers = Arrays.asList(-1L, 0L, null, 127L);
        assertThat(partitionsOf(Primitive.BIGINT, vectors.plain(Encoding.INT8, integers, _ -> true), 4, 0))
                .isEqualTo(partitionsOf(Primitive.BIGINT, vectors.plain(Encoding.INT128, integers, _ -> true), 4, 0));

        List<Double> some = Arrays.asList(0.0, Double.NaN, null);
        List<Double> others = Arrays.asList(-0.0, Double.longBitsToDouble(-1), null);
        assertThat(partitionsOf(Primitive.DOUBLE, vectors.plain(Encoding.FLOAT64, some, _ -> true), 3, 0))
                .isEqualTo(partitionsOf(Primitive.DOUBLE, vectors.plain(Encoding.FLOAT64, others, _ -> true), 3, 0));

        List<Object> strings = RandomColumn.of(random, Primitive.STRING, 50).values();
        List<Integer> first = partitionsOf(Primitive.STRING, vectors.plain(Encoding.VIEWS, strings, _ -> true), 50, 0);
        for (int round = 0; round < 10; round++) {
            assertThat(partitionsOf(Primitive.STRING, vectors.any(Primitive.STRING, strings, _ -> true), 50, 0))
                    .isEqualTo(first);
        }
    }

    @Test
    void eachLevelSpreadsPatternedKeysItsOwnWay() {
        List<Long> keys =
                LongStream.range(0, 1000).map(key -> key << 32).boxed().toList();
        ColumnVector vector = vectors.plain(Encoding.INT64, keys, _ -> true);
        List<Integer> first = partitionsOf(Primitive.BIGINT, vector, 1000, 0);
        List<Integer> second = partitionsOf(Primitive.BIGINT, vector, 1000, 1);

        assertThat(first.stream().distinct()).hasSizeGreaterThan(200);
        assertThat(IntStream.range(0, 1000).filter(row -> first.get(row).equals(second.get(row))))
                .hasSizeLessThan(50);
    }

    private List<Integer> partitionsOf(DataType type, ColumnVector vector, int rows, int level) {
        long numbers = allocator.allocate(8L * rows);
        new KeyPartitioning(List.of(0), 8, level)
                .assign(new Batch(rows, List.of(vector)), List.of(ColumnFormat.plain(type)), numbers);
        return IntStream.range(0, rows)
                .mapToObj(row -> Selections.get(numbers, row))
                .toList();
    }

    private Batch randomBatch(List<List<Object>> rows) {
        int count = random.nextInt(1, 70);
        IntStream.range(0, count).forEach(_ -> rows.add(new ArrayList<>()));
        List<ColumnVector> columns = new ArrayList<>();
        for (ColumnFormat format : FORMATS) {
            List<Object> values = RandomColumn.of(random, format.type(), count).values();
            columns.add(vectors.any(format.type(), values, _ -> true));
            IntStream.range(0, count).forEach(row -> rows.get(row).add(values.get(row)));
        }
        return new Batch(count, columns);
    }

    private static List<List<Object>> read(Batch batch) {
        return IntStream.range(0, batch.rows())
                .mapToObj(row -> batch.columns().stream()
                        .map(vector -> RandomVectors.read(vector, row))
                        .toList())
                .toList();
    }
}
