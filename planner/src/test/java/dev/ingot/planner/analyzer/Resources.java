package dev.ingot.planner.analyzer;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/// Reads text from the test class path, which has Spark's tests jar.
final class Resources {
    private Resources() {}

    static String read(String name) {
        try (InputStream text = Objects.requireNonNull(Resources.class.getResourceAsStream("/" + name), name)) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
