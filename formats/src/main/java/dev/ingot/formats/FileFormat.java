package dev.ingot.formats;

import dev.ingot.formats.arrow.ArrowFileSource;
import dev.ingot.formats.arrow.ArrowWriters;
import dev.ingot.formats.csv.CsvFiles;
import dev.ingot.formats.csv.CsvWriters;
import dev.ingot.formats.file.FileContext;
import dev.ingot.formats.file.FileErrors;
import dev.ingot.formats.file.FileListing;
import dev.ingot.formats.file.FileOptions;
import dev.ingot.formats.file.FileTable;
import dev.ingot.formats.file.FileWriters;
import dev.ingot.formats.file.ListedFile;
import dev.ingot.formats.json.JsonFiles;
import dev.ingot.formats.json.JsonWriters;
import dev.ingot.formats.parquet.ParquetSource;
import dev.ingot.formats.parquet.ParquetWriters;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.source.InputFile;
import dev.ingot.runtime.source.TableSource;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/// The formats that are read and written. A new one is a constant here, which `FROM`, `USING` and `COPY` then know.
public enum FileFormat {
    PARQUET("parquet", "parq", "pq") {
        @Override
        List<? extends TableSource> open(List<InputFile> files, FileOptions options, FileContext context) {
            options.flag("mergeSchema");
            options.refuseRest("reading Parquet");
            return ParquetSource.open(files, context.resources());
        }

        @Override
        public FileWriters writers(FileOptions options, String path, FileContext context) {
            return ParquetWriters.of(options);
        }
    },
    CSV("csv", "txt") {
        @Override
        List<? extends TableSource> open(List<InputFile> files, FileOptions options, FileContext context) {
            return CsvFiles.open(files, options, context);
        }

        @Override
        public FileWriters writers(FileOptions options, String path, FileContext context) {
            return CsvWriters.of(options, path, ',', context.zone());
        }
    },
    TSV("tsv", "tab") {
        @Override
        List<? extends TableSource> open(List<InputFile> files, FileOptions options, FileContext context) {
            return CSV.open(files, options, context);
        }

        @Override
        public FileWriters writers(FileOptions options, String path, FileContext context) {
            return CsvWriters.of(options, path, '\t', context.zone());
        }
    },
    JSON("json", "jsonl", "ndjson") {
        @Override
        List<? extends TableSource> open(List<InputFile> files, FileOptions options, FileContext context) {
            return JsonFiles.open(files, options, context);
        }

        @Override
        public FileWriters writers(FileOptions options, String path, FileContext context) {
            return JsonWriters.of(options, path, context.zone());
        }
    },
    ARROW("arrow", "arrows", "feather", "ipc") {
        @Override
        List<? extends TableSource> open(List<InputFile> files, FileOptions options, FileContext context) {
            options.refuseRest("reading Arrow");
            return files.stream()
                    .map(file -> new ArrowFileSource(file, context))
                    .toList();
        }

        @Override
        public FileWriters writers(FileOptions options, String path, FileContext context) {
            return ArrowWriters.of(options, path, context);
        }
    };

    private static final Set<String> SPARK_FORMATS = Set.of("orc", "avro", "text");
    private static final Set<String> FOREIGN_EXTENSIONS =
            Set.of("orc", "avro", "xlsx", "xls", "xml", "zip", "bz2", "xz", "zst");

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable
    private final List<String> extensions;

    FileFormat(String... extensions) {
        this.extensions = List.of(extensions);
    }

    /// A table for each file.
    abstract List<? extends TableSource> open(List<InputFile> files, FileOptions options, FileContext context);

    /// Takes the options of writing to `path`, and refuses any others.
    public abstract FileWriters writers(FileOptions options, String path, FileContext context);

    public String extension() {
        return extensions.getFirst();
    }

    /// Opens a file, the files in a folder, or those that a glob matches.
    ///
    /// @param format empty to go by the option `format`, and else by the files' names
    public static TableSource read(
            Path location, Optional<String> format, Map<String, String> given, FileContext context) {
        FileOptions options = new FileOptions(given);
        Optional<FileFormat> named = format.or(() -> options.text("format")).map(FileFormat::named);
        List<ListedFile> listed = FileListing.of(location, context.access());
        List<InputFile> files = listed.stream().map(ListedFile::file).toList();
        return FileTable.of(
                listed, named.orElseGet(() -> common(location, files)).open(files, options, context), context.zone());
    }

    /// Whether a word in lower case names a format, be it one that only Spark reads.
    public static boolean isName(String word) {
        return SPARK_FORMATS.contains(word)
                || Arrays.stream(values()).anyMatch(format -> format.extension().equals(word));
    }

    public static FileFormat named(String name) {
        return ofExtension(name.toLowerCase(Locale.ROOT)).orElseThrow(() -> unknown(name));
    }

    /// The format that a file's name tells, in any case and leaving aside `.gz`.
    public static Optional<FileFormat> ofName(String file) {
        String name = file.toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
        String extension = name.contains(".") ? name.substring(name.lastIndexOf('.') + 1) : "";
        if (FOREIGN_EXTENSIONS.contains(extension)) {
            throw unknown(extension);
        }
        return ofExtension(extension);
    }

    private static Optional<FileFormat> ofExtension(String extension) {
        return Arrays.stream(values())
                .filter(format -> format.extensions.contains(extension))
                .findFirst();
    }

    /// Files with no known extension are Parquet, as Hive writes them.
    private static FileFormat common(Path location, List<InputFile> files) {
        Map<FileFormat, String> found = new EnumMap<>(FileFormat.class);
        files.forEach(file -> found.putIfAbsent(ofName(file.name()).orElse(PARQUET), file.name()));
        if (found.size() > 1) {
            throw FileErrors.at(
                    location.toString(),
                    FileErrors.damaged(
                                    "its files are of several formats, such as " + String.join(" and ", found.values()))
                            .withHint("choose some with a glob, such as *.csv"));
        }
        return found.keySet().iterator().next();
    }

    private static QueryException unknown(String name) {
        return QueryException.unsupported("the format " + name)
                .withHint("the formats are "
                        + Arrays.stream(values()).map(FileFormat::extension).collect(Collectors.joining(", ")));
    }
}
