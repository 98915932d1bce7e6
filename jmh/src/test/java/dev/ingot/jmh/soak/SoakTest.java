package dev.ingot.jmh.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class SoakTest {
    @Test
    void steadyGrowthIsFoundAndWarmingUpIsNot() {
        assertThat(Gauge.FILES.grows(List.of(10.0, 12.0, 14.0, 16.0, 18.0, 20.0)))
                .isTrue();
        assertThat(Gauge.FILES.grows(List.of(2.0, 12.0, 20.0, 20.0, 21.0, 20.0)))
                .isFalse();
        assertThat(Gauge.RESIDENT.grows(List.of(Double.NaN, Double.NaN, Double.NaN)))
                .isFalse();
    }

    /// So short a run is all warm-up, and may or may not be flat.
    @Test
    void everyStatementEndsAsItsClientExpects() {
        StringWriter out = new StringWriter();
        new CommandLine(new Soak())
                .setOut(new PrintWriter(out))
                .execute("--minutes=0.02", "--clients=3", "--samples=3");
        assertThat(out.toString()).containsPattern("query +\\| +[1-9]").doesNotContain("gave", "were inserted");
    }
}
