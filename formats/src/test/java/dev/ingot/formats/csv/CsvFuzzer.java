package dev.ingot.formats.csv;

import dev.ingot.formats.file.FileAccess;
import dev.ingot.formats.file.FileContext;
import dev.ingot.formats.file.FileOptions;
import dev.ingot.formats.parquet.HeapFile;
import dev.ingot.runtime.arrow.ArrowBatches;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.LimitedBudget;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.memory.SpillSpace;
import dev.ingot.runtime.source.BatchReader;
import dev.ingot.runtime.source.InputFile;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.source.TableScan;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Encoding;
import dev.ingot.runtime.vector.Selections;
import dev.ingot.runtime.vector.Strings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/// A Jazzer target. Any bytes give rows or an error that blames the file, and a survey that passes is never wrong about
/// what a scan finds.
public final class CsvFuzzer {
    private static final List<Map<String, String>> OPTIONS = List.of(
            Map.of(),
            Map.of("escape", "\\"),
            Map.of("sep", ";", "header", "false"),
            Map.of("comment", "#", "nullValue", "NA", "ignoreTrailingWhiteSpace", "true"),
            Map.of("quote", "", "keepEmptyRows", "true"),
            Map.of("dateFormat", "dd/MM/yy", "skipRows", "1"),
            Map.of("sep", " "),
            Map.of("sep", "\t", "decimalSeparator", ","));

    private CsvFuzzer() {}

    /// Writes small valid files into a folder.
    public static void main(String[] arguments) throws IOException {
        List<String> texts = List.of(
                "id,name,price,day\n1,\"a \"\"b\"\"\nc\",-1.5e3,2024-01-31\n22, x ,\"1,234.5\",31 Jan 2024\n",
                "\uFEFFReport;;\r\n\r\na;b;c\r\n1.234,5;13/02/2024 1:02:03.4 PM +01:00;TRUE\r\n;;\r\n",
                "sep=\t\n# note\na\tb\n\"x\\\"y\"\t99999999999999999999.5\nNA\tnan\n");
        for (int options = 0; options < OPTIONS.size(); options++) {
            for (int text = 0; text < texts.size(); text++) {
                Files.writeString(Path.of(arguments[0], options + "-" + text), (char) options + texts.get(text));
            }
        }
    }

    /// The first byte chooses the options.
    public static void fuzzerTestOneInput(byte[] data) {
        if (data.length == 0) {
            return;
        }
        InputFile file = new HeapFile(Arrays.copyOfRange(data, 1, data.length));
        try (Allocator allocator = new Allocator(
                        LimitedBudget.unlimited(), new SpillSpace(Path.of(System.getProperty("java.io.tmpdir"))));
                var buffers = ArrowBatches.allocator(LimitedBudget.unlimited())) {
            QueryResources resources = QueryResources.serial(allocator);
            FileContext context = new FileContext(resources, ZoneId.of("UTC"), FileAccess.ALL, _ -> List.of(), buffers);
            TableSource source;
            try {
                source = CsvFiles.open(
                                List.of(file), new FileOptions(OPTIONS.get(data[0] & (OPTIONS.size() - 1))), context)
                        .getFirst();
            } catch (QueryException refusal) {
                requireBlames(file, refusal);
                return;
            }
            for (int column = 0; column < Math.min(source.columns().size(), 16); column++) {
                scan(source, column, resources);
            }
        }
    }

    private static void scan(TableSource source, int column, QueryResources resources) {
        try (TableScan scan = source.scan(new ScanRequest(List.of(column), List.of(), resources))) {
            BatchReader reader = scan.reader();
            for (int morsel = 0; morsel < scan.morselCount(); morsel++) {
                reader.open(morsel);
                for (int rows = reader.next(); rows > 0; rows = reader.next()) {
                    ColumnVector vector = reader.column(0, Selections.IDENTITY, rows);
                    for (int row = 0; row < rows && vector.encoding() == Encoding.VIEWS; row++) {
                        if (!vector.isNull(row)) {
                            Memory.check(Strings.address(vector, row), Strings.length(vector, row));
                        }
                    }
                }
            }
        } catch (QueryException failure) {
            if (!failure.reason().contains("no other value settles it")) {
                throw failure;
            }
        }
    }

    private static void requireBlames(InputFile file, QueryException refusal) {
        if (!refusal.state().equals(SqlState.UNREADABLE_FILE)
                || !refusal.reason().contains(file.name())) {
            throw refusal;
        }
    }
}
