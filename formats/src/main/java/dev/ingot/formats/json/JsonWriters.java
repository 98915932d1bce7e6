package dev.ingot.formats.json;

import dev.ingot.formats.file.FileEncoder;
import dev.ingot.formats.file.FileOptions;
import dev.ingot.formats.file.FileWriters;
import dev.ingot.formats.file.OrderedSink;
import dev.ingot.formats.file.OutputBuffer;
import dev.ingot.formats.text.DatePatterns;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.SessionZone;
import dev.ingot.runtime.function.TextBuffer;
import dev.ingot.runtime.function.json.JsonEncoder;
import dev.ingot.runtime.function.json.JsonMembers;
import dev.ingot.runtime.function.json.JsonOptions;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.source.FileSink;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.ColumnFormat;
import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.nio.charset.StandardCharsets;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Writes an object a line, alone or within one array. Values are as `to_json` gives them, with all their microseconds.
public record JsonWriters(
        boolean array, boolean skipsNulls, Map<DataType, String> patterns, boolean gzipped, ZoneId zone)
        implements FileWriters {
    private static final int EXPECTED_ROW_BYTES = 1024;

    public static JsonWriters of(FileOptions options, String path, ZoneId zone) {
        JsonWriters writers = new JsonWriters(
                options.flag("array").orElse(false),
                options.flag("ignoreNullFields").orElse(false),
                DatePatterns.forWriting(options),
                OrderedSink.isGzipped(options, path),
                zone);
        options.refuseRest("writing JSON");
        if (writers.array && writers.gzipped) {
            throw QueryException.unsupported("writing a gzipped JSON array").withHint("leave out the option array");
        }
        return writers;
    }

    public static JsonEncoder encoder(DataType type, ZoneId zone, Map<DataType, String> patterns, boolean skipsNulls) {
        return new JsonEncoder(type, jsonOptions(zone, patterns, skipsNulls));
    }

    private static JsonOptions jsonOptions(ZoneId zone, Map<DataType, String> patterns, boolean skipsNulls) {
        Map<DataType, String> all = new HashMap<>(patterns);
        all.putIfAbsent(Primitive.TIMESTAMP, "yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXXXX");
        all.putIfAbsent(Primitive.TIMESTAMP_NTZ, "yyyy-MM-dd'T'HH:mm:ss.SSSSSS");
        return new JsonOptions(new SessionZone(zone), true, skipsNulls, true, all);
    }

    @Override
    public FileSink open(
            WritableByteChannel channel, List<Column> columns, List<ColumnFormat> formats, QueryResources resources)
            throws IOException {
        return new OrderedSink(channel, new Encoder(this, columns), gzipped, resources);
    }

    @Override
    public String suffix() {
        return gzipped ? ".gz" : "";
    }

    private static final class Encoder implements FileEncoder {
        private final JsonWriters options;
        private final JsonMembers members;
        private final int columnCount;
        private boolean empty = true;

        Encoder(JsonWriters options, List<Column> columns) {
            this.options = options;
            members = new JsonMembers(columns, jsonOptions(options.zone, options.patterns, options.skipsNulls));
            columnCount = columns.size();
        }

        @Override
        public void writeHeader(OutputBuffer out) {}

        @Override
        public Pieces pieces(Allocator allocator) {
            FunctionContext context = new FunctionContext(new Arena(allocator));
            return (batch, out) -> {
                for (int row = 0; row < batch.rows(); row++) {
                    context.arena().reset();
                    out.write(printRow(batch, row, context), context.length);
                }
            };
        }

        private long printRow(Batch batch, int row, FunctionContext context) {
            NestedWriter stack = context.nested();
            TextBuffer text = context.startText(EXPECTED_ROW_BYTES).append(options.array ? ",\n{" : "{");
            boolean any = false;
            for (int column = 0; column < columnCount; column++) {
                stack.push(batch.columns().get(column), row);
                any = members.write(context, text, any, column, stack.isNull(0), stack.first(0), stack.second(0));
                stack.truncate(0);
            }
            return text.append(options.array ? "}" : "}\n").finish();
        }

        /// Every row of an array follows a comma, and the first one's becomes the bracket.
        @Override
        public void place(OutputBuffer piece) {
            if (options.array && empty) {
                Memory.putByte(piece.address(), (byte) '[');
            }
            empty = false;
        }

        @Override
        public void writeFooter(OutputBuffer out) {
            if (options.array) {
                out.write((empty ? "[]\n" : "\n]\n").getBytes(StandardCharsets.UTF_8));
            }
        }
    }
}
