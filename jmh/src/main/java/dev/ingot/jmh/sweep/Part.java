package dev.ingot.jmh.sweep;

import java.util.List;

/// A part of the sweep, with the queries that it puts each expression in.
enum Part {
    OPERATORS(new Frame("", "%s")),
    SCALARS(new Frame("", "SELECT %s AS v FROM t")),
    AGGREGATES(
            new Frame(" by few", "SELECT %s AS v FROM t GROUP BY few"),
            new Frame(" by many", "SELECT %s AS v FROM t GROUP BY many")),
    WINDOWS(new Frame("", "SELECT %s AS v FROM t WINDOW w AS (PARTITION BY few ORDER BY many, id)"));

    /// @param suffix tells its cases from those of the part's other frames
    record Frame(String suffix, String query) {}

    @SuppressWarnings("ImmutableEnumChecker") // from List.of
    final List<Frame> frames;

    Part(Frame... frames) {
        this.frames = List.of(frames);
    }
}
