package dev.ingot.formats.json;

import dev.ingot.formats.file.FileContext;
import dev.ingot.formats.file.FileErrors;
import dev.ingot.formats.file.FileOptions;
import dev.ingot.formats.text.Chunk;
import dev.ingot.formats.text.ChunkSurvey;
import dev.ingot.formats.text.Conventions;
import dev.ingot.formats.text.DatePatterns;
import dev.ingot.formats.text.TextFiles;
import dev.ingot.formats.text.TextSource;
import dev.ingot.formats.text.ValueProfile;
import dev.ingot.formats.text.Window;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.source.InputFile;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// Opens JSON files as tables. All get the columns that fit the records of every one.
public final class JsonFiles {
    static final String TOO_MANY_KEYS = "its records have more than " + Shape.MOST_COLUMNS + " different keys";

    private static final int HEAD_BYTES = 1 << 12;

    private record Surveyed(InputFile file, List<Chunk> chunks, Shape records) {}

    private JsonFiles() {}

    /// A table for each file.
    public static List<TableSource> open(List<InputFile> files, FileOptions options, FileContext context) {
        Charset encoding = TextFiles.encoding(options);
        DatePatterns patterns = DatePatterns.of(options);
        Optional<List<Column>> schema = options.text("schema").map(context.schemas());
        boolean strings = options.flag("primitivesAsString").orElse(false);
        TextFiles.takeSparkOptions(options);
        options.refuseRest("reading JSON");

        List<Surveyed> surveys = ChunkSurvey.ofEach(
                TextFiles.open(files, encoding, context),
                (file, resources) -> survey(file, patterns, resources),
                context.resources());
        Shape records = new Shape(true);
        surveys.forEach(survey -> merge(records, survey.records(), survey.file()));
        List<ValueProfile> profiles = new ArrayList<>();
        records.collectStrings(profiles);
        Conventions conventions = new Conventions(files.getFirst().name(), profiles, ',', Optional.empty(), patterns);
        List<Column> columns = schema.orElseGet(
                () -> strings ? asStrings(records.columns(conventions)) : records.columns(conventions));
        if (columns.isEmpty()) {
            throw TextFiles.noColumns(files.getFirst());
        }
        return surveys.stream()
                .<TableSource>map(survey -> new TextSource(survey.file(), columns, survey.chunks(), request -> {
                    // Making readers fills in parts of the shape.
                    synchronized (records) {
                        return new JsonRows(columns, records, conventions, context.zone(), request);
                    }
                }))
                .toList();
    }

    private static Surveyed survey(InputFile file, DatePatterns patterns, QueryResources resources) {
        boolean inArray;
        int first;
        try (Allocator allocator = resources.allocator().child();
                Window window = new Window(allocator)) {
            window.load(file, 0, HEAD_BYTES);
            FileCursor cursor = new FileCursor();
            cursor.open(window.address(), window.length(), TextFiles.afterByteOrderMark(window));
            inArray = cursor.take('[');
            first = cursor.position();
            if (inArray && first == file.length()) {
                throw window.locate(cursor.unexpected("an object"));
            }
        }
        Shape records = new Shape(true);
        List<Chunk> chunks = ChunkSurvey.run(
                file,
                first,
                allocator -> new JsonSurveyor(inArray, patterns, allocator),
                found -> merge(records, found, file),
                resources);
        return new Surveyed(file, chunks, records);
    }

    private static void merge(Shape records, Shape found, InputFile file) {
        records.merge(found);
        if (records.fieldCount() > Shape.MOST_COLUMNS) {
            throw FileErrors.at(file.name(), FileErrors.damaged(TOO_MANY_KEYS));
        }
    }

    private static List<Column> asStrings(List<Column> columns) {
        return columns.stream()
                .map(column -> new Column(column.name(), asStrings(column.type())))
                .toList();
    }

    private static DataType asStrings(DataType type) {
        return switch (type) {
            case NestedType.ArrayType(DataType element) -> new NestedType.ArrayType(asStrings(element));
            case NestedType.MapType(DataType key, DataType value) -> new NestedType.MapType(key, asStrings(value));
            case NestedType.StructType(List<Column> fields) -> new NestedType.StructType(asStrings(fields));
            default -> Primitive.STRING;
        };
    }
}
