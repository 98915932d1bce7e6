package dev.ingot.codegen.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class TimelineTest {
    private static final long MILLISECOND = 1_000_000;

    private final Timeline timeline = new Timeline();

    @Test
    void bridgesOnlyShortPauses() {
        timeline.add(0, MILLISECOND);
        timeline.add(MILLISECOND + 100, 2 * MILLISECOND);
        timeline.add(5 * MILLISECOND, 6 * MILLISECOND);
        assertThat(timeline.intervals())
                .extracting(interval -> List.of(interval.start(), interval.end()))
                .containsExactly(List.of(0L, 2 * MILLISECOND), List.of(5 * MILLISECOND, 6 * MILLISECOND));
    }

    @Test
    void staysSmallOverAnHourOfTurns() {
        for (long start = 0; start < 3_600_000 * MILLISECOND; start += 4 * MILLISECOND) {
            timeline.add(start, start + 2 * MILLISECOND);
        }
        assertThat(timeline.intervals()).hasSizeLessThan(1000);
    }
}
