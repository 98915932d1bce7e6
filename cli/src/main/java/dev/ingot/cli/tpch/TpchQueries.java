package dev.ingot.cli.tpch;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/// The 22 queries in Spark's own text, which the build unpacks from Spark's test jar.
public final class TpchQueries {
    public static final int COUNT = 22;

    private TpchQueries() {}

    /// The text of a query, numbered from 1.
    public static String text(int number) {
        return resource("/tpch/q" + number + ".sql");
    }

    static String resource(String name) {
        try (InputStream stream = TpchQueries.class.getResourceAsStream(name)) {
            byte[] bytes = Objects.requireNonNull(stream, name + " is not on the class path")
                    .readAllBytes();
            return new String(bytes, StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
