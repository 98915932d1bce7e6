package dev.ingot.cli.workload;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/// Reads the query texts and answers that lie on the class path.
public final class Resources {
    private Resources() {}

    public static String text(String name) {
        try (InputStream stream = Resources.class.getResourceAsStream(name)) {
            byte[] bytes = Objects.requireNonNull(stream, name + " is not on the class path")
                    .readAllBytes();
            return new String(bytes, StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
