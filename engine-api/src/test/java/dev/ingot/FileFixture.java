package dev.ingot;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;

/// An engine, and a folder to put files in.
abstract class FileFixture extends EngineFixture {
    @TempDir
    Path folder;

    /// A file's path as a SQL literal.
    String at(String name) {
        return "'" + folder.resolve(name) + "'";
    }

    String save(String name, String text) {
        return save(name, text.getBytes(StandardCharsets.UTF_8));
    }

    String save(String name, byte[] bytes) {
        try {
            Files.createDirectories(folder.resolve(name).getParent());
            Files.write(folder.resolve(name), bytes);
            return at(name);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /// A line of names and types, and then the rows, with a bar between cells.
    List<String> table(String from) {
        try (QueryResult result = session.query("SELECT * FROM " + from)) {
            List<String> lines = new ArrayList<>();
            lines.add(result.columns().stream()
                    .map(column -> column.name() + " " + column.type())
                    .collect(Collectors.joining("|")));
            while (result.loadNextBatch()) {
                for (int row = 0; row < result.getVectorSchemaRoot().getRowCount(); row++) {
                    StringJoiner line = new StringJoiner("|");
                    for (int column = 0; column < result.columns().size(); column++) {
                        line.add(Objects.requireNonNullElse(result.text(column, row), "NULL"));
                    }
                    lines.add(line.toString());
                }
            }
            return lines;
        }
    }

    /// The message and hint with which reading fails.
    String refusal(String sqlState, String from) {
        return String.valueOf(failure(sqlState, () -> table(from)).getMessage());
    }
}
