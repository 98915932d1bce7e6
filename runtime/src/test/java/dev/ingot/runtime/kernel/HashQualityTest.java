package dev.ingot.runtime.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.filter.KeySet;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.vector.RandomVectors;
import dev.ingot.runtime.vector.Strings;
import java.util.SplittableRandom;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Hashes are seeded afresh in each JVM, so these bounds are loose enough to hold for any seed.
class HashQualityTest {
    private static final int KEYS = 1 << 12;
    private static final int BUCKET_BITS = 8;

    private final Allocator allocator = new Allocator(LimitedBudget.unlimited());
    private final RandomVectors vectors = new RandomVectors(new SplittableRandom(3), allocator);

    @AfterEach
    void freeMemory() {
        allocator.close();
    }

    @Test
    void spreadsWordsThatDifferInFewBits() {
        for (int shift = 0; shift <= 52; shift++) {
            long stride = 1L << shift;
            assertSpread(key -> Hashing.mix(key * stride));
            assertSpread(key -> Hashing.mix(key * stride + (key << 32) * (stride & 0xFFFF)));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 7, 8, 9, 16, 17, 32, 41})
    void spreadsStringsThatDifferInTwoBytes(int length) {
        long text = allocator.allocate(length);
        for (int at = 0; at + Short.BYTES <= length; at++) {
            long varying = text + at;
            Memory.fill(text, length, (byte) 0);
            assertSpread(key -> {
                Memory.putShort(varying, (short) key);
                return Strings.hash(text, length);
            });
        }
    }

    /// A filter has a word for every four keys, in which chance lets about one stranger in 200 through.
    @ParameterizedTest
    @ValueSource(longs = {1, 1L << 10, 1L << 20, 1L << 32, (1L << 32) + 1, 1L << 48, 1_000_000_000})
    void aBloomFilterOfPatternedKeysStopsMostOthers(long stride) {
        int wordBits = Integer.numberOfTrailingZeros(KEYS / 4);
        long words = allocator.allocateZeroed((long) Long.BYTES << wordBits);
        LongUnaryOperator hashOf = key -> KeySet.Bloom.hash(key * stride);
        LongStream.range(0, KEYS)
                .map(hashOf)
                .forEach(
                        hash -> Memory.getAndOrLong(KeySet.Bloom.word(words, wordBits, hash), KeySet.Bloom.mask(hash)));
        assertThat(LongStream.range(KEYS, 2 * KEYS)
                        .map(hashOf)
                        .filter(hash ->
                                (KeySet.Bloom.mask(hash) & ~Memory.getLong(KeySet.Bloom.word(words, wordBits, hash)))
                                        == 0)
                        .count())
                .isLessThan(KEYS / 10);
    }

    @Test
    void tellsRunsOfZerosApartByLength() {
        long zeros = allocator.allocateZeroed(KEYS / 8);

        assertThat(IntStream.range(0, KEYS / 8).mapToLong(length -> Strings.hash(zeros, length)))
                .doesNotHaveDuplicates();
    }

    @Test
    void hashesAStringAlikeWhereverItLies() {
        for (int length = 0; length < 70; length++) {
            long amid = vectors.rubbish(length + 20) + 3;
            long alone = vectors.copyOf(Memory.getBytes(amid, length));

            assertThat(Strings.hash(amid, length)).isEqualTo(Strings.hash(alone, length));
        }
    }

    /// No two hashes are equal, and each byte of them fills its buckets about as evenly as chance would.
    private static void assertSpread(LongUnaryOperator hash) {
        long[] hashes = LongStream.range(0, KEYS).map(hash).toArray();
        assertThat(LongStream.of(hashes).distinct().count()).isEqualTo(KEYS);
        for (int shift = 0; shift < Long.SIZE; shift += BUCKET_BITS) {
            int[] buckets = new int[1 << BUCKET_BITS];
            long collisions = 0;
            for (long value : hashes) {
                collisions += buckets[(int) (value >>> shift) & (buckets.length - 1)]++;
            }
            long byChance = (long) KEYS * (KEYS - 1) / 2 / buckets.length;
            assertThat(collisions).as("bits from %d", shift).isLessThan(byChance * 3 / 2);
        }
    }
}
