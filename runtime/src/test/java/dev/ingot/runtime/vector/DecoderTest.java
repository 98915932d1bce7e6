package dev.ingot.runtime.vector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DecoderTest {
    private static final int CAPACITY = 96;

    @Test
    void decodesAndGathersAnyEncodingIntoAnyFormat() {
        for (int seed = 0; seed < 600; seed++) {
            try (Allocator allocator = new Allocator(LimitedBudget.unlimited())) {
                SplittableRandom random = new SplittableRandom(seed);
                RandomVectors vectors = new RandomVectors(random, allocator);
                DataType type = RandomColumn.TYPES.get(seed % RandomColumn.TYPES.size());
                List<Object> values = RandomColumn.of(random, type, random.nextInt(1, CAPACITY + 1))
                        .values();
                ColumnFormat format = formatFor(vectors, type, values);
                Decoder decoder = new Decoder(format, allocator, CAPACITY);

                for (double share : new double[] {0.1, 1, 0.7}) {
                    List<Integer> rows = IntStream.range(0, values.size())
                            .filter(row -> random.nextDouble() < share)
                            .boxed()
                            .toList();
                    ColumnVector vector = vectors.any(type, values, rows::contains);
                    long selection = vectors.selection(rows);
                    List<Object> expected = rows.stream().map(values::get).toList();

                    assertHolds(decoder.decode(vector, selection, rows.size()), format, rows.stream(), expected);
                    assertHolds(
                            decoder.gather(vector, selection, rows.size()),
                            format,
                            IntStream.range(0, rows.size()).boxed(),
                            expected);
                }
            }
        }
    }

    @Test
    void returnsAVectorThatAlreadyFits() {
        try (Allocator allocator = new Allocator(LimitedBudget.unlimited())) {
            ColumnVector vector = new ColumnVector(Encoding.INT32, Selections.IDENTITY, 0);
            Decoder decoder = new Decoder(ColumnFormat.plain(Primitive.INT), allocator, CAPACITY);

            assertThat(decoder.decode(vector, Selections.IDENTITY, CAPACITY)).isSameAs(vector);
            assertThat(allocator.heldBytes()).isZero();
        }
    }

    private static ColumnFormat formatFor(RandomVectors vectors, DataType type, List<Object> values) {
        if (type == Primitive.STRING && vectors.random().nextInt(3) == 0) {
            List<Object> entries =
                    values.stream().filter(Objects::nonNull).distinct().sorted().toList();
            return new ColumnFormat(type, Encoding.INT8, vectors.dictionary(type, entries, true), Guarantees.NONE);
        }
        return new ColumnFormat(type, vectors.encodingFor(type, values), null, Guarantees.NONE);
    }

    private static void assertHolds(
            ColumnVector vector, ColumnFormat format, Stream<Integer> rows, List<Object> expected) {
        assertThat(vector.encoding()).isEqualTo(format.encoding());
        assertThat(vector.dictionary()).isSameAs(format.dictionary());
        assertThat(rows.map(row -> RandomVectors.read(vector, row)).toList()).isEqualTo(expected);
    }
}
