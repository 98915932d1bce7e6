package dev.ingot.cli.tpch;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class AnswerTest {
    private static boolean agree(Object ours, Object theirs) {
        return new Answer(List.of(Collections.singletonList(ours)))
                .differenceFrom(new Answer(List.of(Collections.singletonList(theirs))))
                .isEmpty();
    }

    @Test
    void onlyRoundingIsForgiven() {
        assertThat(agree(new BigDecimal("0.333333"), 1.0 / 3)).isTrue();
        assertThat(agree(new BigDecimal("0.333334"), 1.0 / 3)).isFalse();
        assertThat(agree(new BigDecimal("25.575155"), "25.58")).isTrue();
        assertThat(agree(new BigDecimal("305.01"), "305")).isFalse();
        assertThat(agree(new BigDecimal("1.2341"), new BigDecimal("1.234"))).isFalse();
        assertThat(agree(7L, "8")).isFalse();
        assertThat(agree(0L, null)).isFalse();
        assertThat(agree("a ", "a")).isFalse();
    }
}
