package dev.ingot.jmh.tpch;

import static org.assertj.core.api.Assertions.assertThat;

import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;

class ThreadScalingTest {
    @Test
    void theSerialFractionInvertsAmdahlsLaw() {
        assertThat(ThreadScaling.serialFraction(1 / (0.1 + 0.9 / 8), 8)).isCloseTo(0.1, Offset.offset(1e-12));
    }
}
