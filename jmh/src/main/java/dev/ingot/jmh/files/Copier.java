package dev.ingot.jmh.files;

import dev.ingot.engine.Outcome;
import dev.ingot.jmh.race.Contender;
import dev.ingot.jmh.race.Dataset;
import dev.ingot.jmh.race.DuckDbContender;
import dev.ingot.jmh.race.Trial;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An engine whose trial is to write the table `sales` to a file. Its answer is what DuckDB then finds in that file.
final class Copier implements Contender {
    private final Contender engine;
    private final Path file;
    private final Contender reader;
    private @Nullable Outcome found;

    Copier(Contender engine, Path file, int threads) {
        this.engine = engine;
        this.file = file;
        this.reader = DuckDbContender.running(List.of(), threads);
    }

    /// The trial's text is the query over the file, up to its `FROM`. Of the warm-up's files, only the first is read.
    @Override
    public Outcome run(Trial trial) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException failure) {
            return new Failed(failure.toString());
        }
        Outcome copied = engine.run(new Trial(trial.round(), trial.query(), "COPY sales TO " + Dataset.literal(file)));
        if (!(copied instanceof Finished finished)) {
            return copied;
        }
        if (found == null || trial.round() >= 0) {
            found = reader.run(new Trial(trial.round(), trial.query(), trial.sql() + Dataset.literal(file)));
        }
        return found instanceof Finished answer
                ? new Finished(finished.nanos(), answer.rows(), finished.compiledClasses())
                : found;
    }

    @Override
    public void close() {
        try (engine) {
            reader.close();
        }
    }
}
