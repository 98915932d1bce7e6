package dev.ingot.formats.csv;

import dev.ingot.formats.file.FileContext;
import dev.ingot.formats.file.FileErrors;
import dev.ingot.formats.file.FileOptions;
import dev.ingot.formats.text.Chunk;
import dev.ingot.formats.text.ChunkSurvey;
import dev.ingot.formats.text.ColumnNames;
import dev.ingot.formats.text.Conventions;
import dev.ingot.formats.text.InferredType;
import dev.ingot.formats.text.Reading;
import dev.ingot.formats.text.TextFiles;
import dev.ingot.formats.text.TextSource;
import dev.ingot.formats.text.ValueProfile;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.source.InputFile;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.type.Column;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Opens CSV files as tables. Columns of one name get one type, which fits their values in all the files.
public final class CsvFiles {
    private record Surveyed(
            InputFile file, Layout layout, List<Chunk> chunks, List<String> names, List<ValueProfile> profiles) {}

    private CsvFiles() {}

    /// A table for each file.
    public static List<TableSource> open(List<InputFile> files, FileOptions given, FileContext context) {
        CsvOptions options = CsvOptions.of(given, context);
        List<Surveyed> surveys = ChunkSurvey.ofEach(
                TextFiles.open(files, options.encoding(), context),
                (file, resources) -> survey(file, options, resources),
                context.resources());
        if (surveys.stream().allMatch(survey -> survey.names().isEmpty())) {
            throw TextFiles.noColumns(files.getFirst());
        }

        Map<String, InferredType> types = new HashMap<>();
        List<Conventions> conventions =
                surveys.stream().map(survey -> conventions(survey, options)).toList();
        for (int file = 0; file < surveys.size(); file++) {
            Surveyed survey = surveys.get(file);
            for (int column = 0; column < survey.names().size(); column++) {
                ValueProfile profile = survey.profiles().get(column);
                if (options.infersTypes() && !profile.isEmpty()) {
                    types.merge(
                            key(survey.names().get(column)),
                            conventions.get(file).typeOf(profile),
                            InferredType::merge);
                }
            }
        }
        return IntStream.range(0, surveys.size())
                .mapToObj(file -> table(surveys.get(file), conventions.get(file), types, options, context.zone()))
                .toList();
    }

    private static Conventions conventions(Surveyed survey, CsvOptions options) {
        return new Conventions(
                survey.file().name(),
                survey.profiles(),
                (char) survey.layout().dialect().separator(),
                options.decimalMark(),
                options.patterns());
    }

    private static TableSource table(
            Surveyed survey,
            Conventions conventions,
            Map<String, InferredType> types,
            CsvOptions options,
            ZoneId zone) {
        List<Column> columns = options.schema()
                .orElseGet(() -> survey.names().stream()
                        .map(name -> new Column(
                                name,
                                types.getOrDefault(key(name), InferredType.TEXT).type()))
                        .toList());
        List<Reading> readings = IntStream.range(0, columns.size())
                .mapToObj(column -> conventions.read(
                        columns.get(column).name(),
                        survey.profiles().get(column),
                        columns.get(column).type()))
                .toList();
        return new TextSource(
                survey.file(),
                columns,
                survey.chunks(),
                request -> new CsvDecoder(survey.layout(), columns, readings, zone, request));
    }

    /// The first quote that shows how quotes are meant may come long after the first lines.
    private static Surveyed survey(InputFile file, CsvOptions options, QueryResources resources) {
        Layout layout = Sniffer.sniff(file, options, resources.allocator());
        try {
            return survey(file, layout, options, resources);
        } catch (QueryException failure) {
            if (failure.reason().contains(CsvIndex.STRAY_QUOTE)) {
                for (Dialect other : options.otherQuoting(layout.dialect())) {
                    try {
                        return survey(file, new Layout(other, layout.start(), layout.header()), options, resources);
                    } catch (QueryException _) {
                        resources.cancellation().check();
                    }
                }
            }
            throw failure;
        }
    }

    private static Surveyed survey(InputFile file, Layout layout, CsvOptions options, QueryResources resources) {
        List<ValueProfile> profiles =
                Stream.generate(ValueProfile::new).limit(layout.width()).toList();
        List<Chunk> chunks = layout.width() == 0
                ? List.of()
                : ChunkSurvey.run(
                        file,
                        layout.start(),
                        allocator -> new CsvSurveyor(layout, options, allocator),
                        found -> {
                            for (int column = 0; column < found.size(); column++) {
                                profiles.get(column).merge(found.get(column));
                            }
                        },
                        resources);
        List<String> header = new ArrayList<>(layout.header());
        // A separator at the end of each line makes a column with no name and no values.
        boolean named = header.stream().anyMatch(name -> !name.isEmpty());
        while (named
                && header.getLast().isEmpty()
                && profiles.get(header.size() - 1).isEmpty()) {
            header.removeLast();
        }
        int expected = options.schema().map(List::size).orElse(header.size());
        if (expected < header.size() || expected > layout.width()) {
            throw FileErrors.at(
                    file.name(),
                    FileErrors.damaged("it has " + header.size() + " columns, but the option schema has " + expected));
        }
        return new Surveyed(
                file,
                layout,
                chunks,
                options.schema()
                        .map(schema -> schema.stream().map(Column::name).toList())
                        .orElseGet(() -> ColumnNames.distinct(header)),
                profiles);
    }

    private static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
