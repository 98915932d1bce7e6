package dev.ingot.runtime.decimal;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class WideIntegersTest {
    private static final List<RoundingMode> MODES = List.of(
            RoundingMode.HALF_UP, RoundingMode.HALF_EVEN, RoundingMode.CEILING, RoundingMode.FLOOR, RoundingMode.DOWN);

    private final SplittableRandom random = new SplittableRandom(128);
    private final Int256 register = new Int256();

    @Test
    void int128AgreesWithBigInteger() {
        for (int i = 0; i < 20_000; i++) {
            BigInteger a = next();
            BigInteger b = next();
            long aLow = Int128.low(a);
            long aHigh = Int128.high(a);
            long bLow = Int128.low(b);
            long bHigh = Int128.high(b);
            int precision = random.nextInt(1, 39);
            assertThat(Int128.toBigInteger(aLow, aHigh)).isEqualTo(a);
            assertThat(Integer.signum(Int128.compare(aLow, aHigh, bLow, bHigh))).isEqualTo(a.compareTo(b));
            assertThat(Int128.addHigh(aLow, aHigh, bLow, bHigh)).isEqualTo(Int128.high(a.add(b)));
            assertThat(Int128.subtractHigh(aLow, aHigh, bLow, bHigh)).isEqualTo(Int128.high(a.subtract(b)));
            assertThat(Int128.multiplyHigh(aLow, aHigh, bLow, bHigh)).isEqualTo(Int128.high(a.multiply(b)));
            assertThat(Int128.fits(aLow, aHigh, precision)).isEqualTo(new BigDecimal(a).precision() <= precision);
        }
        assertThat(Int128.fits(0, Long.MIN_VALUE, 38)).isFalse();
    }

    @Test
    void dividesProductsWithAnAddend() {
        for (int i = 0; i < 100_000; i++) {
            BigInteger a = next();
            BigInteger b = next();
            BigInteger addend = next();
            // Dividing by a factor, or nearly, leaves the extreme remainders that strain the estimate of each word.
            BigInteger divisor = random.nextBoolean() ? next() : a;
            if (divisor.signum() == 0) {
                continue;
            }
            BigInteger dividend = a.multiply(b).add(addend);
            RoundingMode mode = MODES.get(random.nextInt(MODES.size()));
            load(a, b, addend).divide(Int128.low(divisor), Int128.high(divisor), mode);
            assertHolds(new BigDecimal(dividend).divide(new BigDecimal(divisor), 0, mode));
            load(a, b, addend).remainder(Int128.low(divisor), Int128.high(divisor));
            assertHolds(new BigDecimal(dividend.remainder(divisor)));
        }
    }

    @Test
    void shiftsByAnyNumberOfDigits() {
        for (int i = 0; i < 30_000; i++) {
            BigInteger a = next();
            BigInteger b = next();
            int digits = random.nextInt(-90, 90);
            RoundingMode mode = MODES.get(random.nextInt(MODES.size()));
            load(a, b, BigInteger.ZERO).shift(digits, mode);
            assertHolds(new BigDecimal(a.multiply(b), -digits).setScale(0, mode));
        }
    }

    private BigInteger next() {
        return RandomNumbers.withDigits(random, 38);
    }

    private Int256 load(BigInteger a, BigInteger b, BigInteger addend) {
        return register.setProduct(Int128.low(a), Int128.high(a), Int128.low(b), Int128.high(b))
                .add(Int128.low(addend), Int128.high(addend));
    }

    private void assertHolds(BigDecimal expected) {
        BigDecimal actual = register.fits(38) ? Int128.toBigDecimal(register.low(), register.high(), 0) : null;
        assertThat((Object) actual).isEqualTo(expected.precision() <= 38 ? expected : null);
    }
}
