package dev.ingot.runtime.nested;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.function.Constants;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.table.NestedCells;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/// Packs random values of random types, and holds the packed forms to what [Constants] says of the lists.
class NestedValuesTest {
    private static final List<DataType> LEAVES = List.of(
            Primitive.BOOLEAN,
            Primitive.TINYINT,
            Primitive.INT,
            Primitive.BIGINT,
            Primitive.FLOAT,
            Primitive.DOUBLE,
            Primitive.STRING,
            new DecimalType(30, 0));

    private final SplittableRandom random = new SplittableRandom(23505);
    private final Allocator allocator = new Allocator(new LimitedBudget(1 << 28));
    private final Arena arena = new Arena(allocator);
    private final NestedWriter writer = new NestedWriter(arena);

    private record Packed(long address, int length) {}

    @AfterEach
    void free() {
        allocator.close();
    }

    @Test
    void readsBackAndOrdersAsItsParts() {
        for (int round = 0; round < 4000; round++) {
            NestedType type = nestedType(3);
            ValueOrder order = new ValueOrder(type);
            Object left = value(type);
            Object right = value(type);
            Packed first = pack(type, left);
            Packed second = pack(type, right);
            int expected = Integer.signum(Constants.compare(type, left, right));

            assertThat(NestedCells.read(type, first.address())).isEqualTo(left);
            assertThat(Integer.signum(
                            order.compare(first.address(), first.length(), second.address(), second.length())))
                    .as("%s and %s", left, right)
                    .isEqualTo(expected);
            assertThat(Integer.signum(Arrays.compareUnsigned(key(order, first), key(order, second))))
                    .as("keys of %s and %s", left, right)
                    .isEqualTo(expected);
            assertThat(order.equal(first.address(), first.length(), second.address(), second.length()))
                    .isEqualTo(expected == 0);
            if (expected == 0) {
                assertThat(order.hash(first.address(), first.length()))
                        .isEqualTo(order.hash(second.address(), second.length()));
            }
            assertThat(writer.height()).isZero();
        }
    }

    @Test
    void sortsIndexesStably() {
        IndexSort sort = new IndexSort();
        for (int count = 70; count >= 0; count--) {
            int[] keys = random.ints(count, 0, 9).toArray();
            for (sort.start(count); sort.hasPair(); ) {
                sort.answer(keys[sort.later()] - keys[sort.earlier()]);
            }
            assertThat(IntStream.range(0, count).map(sort::at).boxed().toList())
                    .isEqualTo(IntStream.range(0, count)
                            .boxed()
                            .sorted(Comparator.comparingInt(index -> keys[index]))
                            .toList());
        }
    }

    private Packed pack(DataType type, Object value) {
        NestedCells.push(writer, type, value);
        int length = writer.length();
        return new Packed(writer.pop(), length);
    }

    private byte[] key(ValueOrder order, Packed value) {
        long room = ValueOrder.longestKey(value.length());
        long key = arena.allocate(room);
        long length = order.writeKey(value.address(), value.length(), key) - key;
        assertThat(length).isLessThanOrEqualTo(room);
        return Memory.getBytes(key, (int) length);
    }

    private NestedType nestedType(int depth) {
        return random.nextBoolean()
                ? new NestedType.ArrayType(type(depth - 1))
                : new NestedType.StructType(IntStream.range(0, pick(0, 1, 2, 9))
                        .mapToObj(field -> new Column("f" + field, type(depth - 1)))
                        .toList());
    }

    private DataType type(int depth) {
        return depth > 0 && random.nextInt(3) == 0 ? nestedType(depth) : LEAVES.get(random.nextInt(LEAVES.size()));
    }

    /// Few different values, so that many pairs tie.
    private Object value(DataType type) {
        return switch (type) {
            case NestedType nested ->
                IntStream.range(
                                0,
                                nested instanceof NestedType.ArrayType
                                        ? pick(0, 1, 1, 2, 9)
                                        : nested.children().size())
                        .mapToObj(index -> random.nextInt(5) == 0 ? null : value(nested.part(index)))
                        .toList();
            case Primitive.BOOLEAN -> random.nextBoolean();
            case Primitive.TINYINT -> pick(-128, 0, 127);
            case Primitive.INT -> pick(Integer.MIN_VALUE, -1, 1, 256);
            case Primitive.BIGINT -> pick(Long.MIN_VALUE, 0L, Long.MAX_VALUE);
            case Primitive.FLOAT -> pick(Float.NEGATIVE_INFINITY, -1f, -0f, 0f, Float.NaN);
            case Primitive.DOUBLE -> pick(-2d, -1d, -0d, 0d, Double.POSITIVE_INFINITY, Double.NaN);
            case Primitive.STRING -> pick("", "\0", "\0\0", "a", "a\0", "é");
            default -> new BigDecimal(pick("-1e25", "-1", "9223372036854775808", "1e25")).setScale(0);
        };
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
