package dev.ingot.runtime.decimal;

import java.math.BigInteger;
import java.util.SplittableRandom;

/// Integers that crowd the places where wide arithmetic goes wrong: word boundaries, powers of ten and ties.
public final class RandomNumbers {
    private static final long[] EDGE_HALVES = {0, 1, 0x7FFF_FFFFL, 0x8000_0000L, 0xFFFF_FFFEL, 0xFFFF_FFFFL};

    private RandomNumbers() {}

    public static BigInteger withDigits(SplittableRandom random, int precision) {
        BigInteger limit = BigInteger.TEN.pow(precision);
        BigInteger value = switch (random.nextInt(5)) {
            case 0 -> limit.subtract(BigInteger.valueOf(random.nextInt(1, 3)));
            case 1 -> BigInteger.TEN.pow(random.nextInt(precision)).multiply(BigInteger.valueOf(random.nextInt(30)));
            case 2 -> edgeWords(random);
            default -> Int128.toBigInteger(random.nextLong(), random.nextLong()).shiftRight(random.nextInt(128));
        };
        BigInteger magnitude = value.abs().mod(limit);
        return random.nextBoolean() ? magnitude : magnitude.negate();
    }

    private static BigInteger edgeWords(SplittableRandom random) {
        BigInteger value = BigInteger.ZERO;
        for (int halves = random.nextInt(1, 5); halves > 0; halves--) {
            value = value.shiftLeft(32).add(BigInteger.valueOf(EDGE_HALVES[random.nextInt(EDGE_HALVES.length)]));
        }
        return value.shiftRight(value.bitLength() > 126 ? random.nextInt(2, 6) : 0);
    }
}
