package dev.ingot.jmh.tpch;

import java.time.Duration;
import picocli.CommandLine.Option;

/// The option of commands in which a variant may get a hopeless plan.
final class TimeLimit {
    @Option(names = "--limit", paramLabel = "SECONDS", description = "When to cancel a run with a worse plan.")
    private double seconds = 2;

    Duration duration() {
        return Duration.ofMillis(Math.round(seconds * 1000));
    }
}
