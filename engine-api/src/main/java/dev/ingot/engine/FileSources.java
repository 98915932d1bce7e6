package dev.ingot.engine;

import dev.ingot.formats.parquet.ParquetSource;
import dev.ingot.planner.catalog.FileLocation;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.source.TableSource;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Locale;
import java.util.Set;

/// Chooses the reader for a file, folder or glob.
final class FileSources {
    private static final Set<String> OTHER_FORMATS = Set.of("csv", "tsv", "json", "jsonl", "arrow", "orc", "avro");

    private FileSources() {}

    static TableSource open(FileLocation location) {
        String extension =
                location.path().substring(location.path().lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
        String format = location.format().orElse(OTHER_FORMATS.contains(extension) ? extension : "parquet");
        if (!format.equals("parquet")) {
            throw QueryException.unsupported("the format " + format).withHint("Ingot reads Parquet files");
        }
        if (!location.options().isEmpty()) {
            throw QueryException.unsupported(
                    "the Parquet option " + Collections.min(location.options().keySet()));
        }
        try {
            return ParquetSource.open(Path.of(location.path()));
        } catch (InvalidPathException failure) {
            throw new QueryException(SqlState.FILE_NOT_FOUND, "not a path: " + failure.getMessage(), failure);
        }
    }
}
