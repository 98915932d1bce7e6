package dev.ingot.cli.tpcds;

import dev.ingot.cli.workload.Resources;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The 99 queries in Spark's own 103 texts, which the build unpacks from Spark's test jar.
public final class TpcdsQueries {
    private static final Set<Integer> IN_TWO_PARTS = Set.of(14, 23, 24, 39);

    /// Such as `Q1` and `Q14a`, in order.
    public static final List<String> NAMES = IntStream.rangeClosed(1, 99)
            .boxed()
            .flatMap(number -> IN_TWO_PARTS.contains(number)
                    ? Stream.of("Q" + number + "a", "Q" + number + "b")
                    : Stream.of("Q" + number))
            .toList();

    private TpcdsQueries() {}

    public static String text(String name) {
        return Resources.text("/tpcds/" + name.toLowerCase(Locale.ROOT) + ".sql");
    }
}
