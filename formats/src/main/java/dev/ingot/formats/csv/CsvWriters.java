package dev.ingot.formats.csv;

import dev.ingot.formats.file.FileEncoder;
import dev.ingot.formats.file.FileOptions;
import dev.ingot.formats.file.FileWriters;
import dev.ingot.formats.file.OrderedSink;
import dev.ingot.formats.file.OutputBuffer;
import dev.ingot.formats.text.DatePatterns;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.source.FileSink;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.vector.ColumnFormat;
import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;

/// Writes CSV as RFC 4180 has it, with `\n` line ends. NULL is an empty field, and the empty string is `""`.
///
/// @param patterns for dates and timestamps, by type
public record CsvWriters(
        byte separator,
        byte escape,
        String nullValue,
        boolean header,
        boolean escapesFormulas,
        Map<DataType, String> patterns,
        boolean gzipped,
        ZoneId zone,
        LongAdder formulas)
        implements FileWriters {
    public static CsvWriters of(FileOptions options, String path, char usualSeparator, ZoneId zone) {
        CsvWriters writers = new CsvWriters(
                CsvOptions.separator(options).orElse((byte) usualSeparator),
                (byte) options.choice("escape", "\"", "\\").orElse("\"").charAt(0),
                options.text("nullValue").orElse(""),
                options.flag("header").orElse(true),
                options.flag("escape_formulas").orElse(true),
                DatePatterns.forWriting(options),
                OrderedSink.isGzipped(options, path),
                zone,
                new LongAdder());
        if (writers.nullValue
                .chars()
                .anyMatch(symbol -> symbol == writers.separator || "\"\r\n".indexOf(symbol) >= 0)) {
            throw FileOptions.invalid(
                    "nullValue", writers.nullValue, "text without a separator, a quote or a line break");
        }
        options.refuseRest("writing CSV");
        return writers;
    }

    @Override
    public FileSink open(
            WritableByteChannel channel, List<Column> columns, List<ColumnFormat> formats, QueryResources resources)
            throws IOException {
        FileEncoder encoder = new FileEncoder() {
            @Override
            public void writeHeader(OutputBuffer out) {
                if (header) {
                    new CsvEncoder(CsvWriters.this, columns, resources.allocator()).writeHeader(out);
                }
            }

            @Override
            public Pieces pieces(Allocator allocator) {
                return new CsvEncoder(CsvWriters.this, columns, allocator);
            }
        };
        return new OrderedSink(channel, encoder, gzipped, resources);
    }

    @Override
    public String suffix() {
        return gzipped ? ".gz" : "";
    }

    @Override
    public long escapedFormulas() {
        return formulas.sum();
    }
}
