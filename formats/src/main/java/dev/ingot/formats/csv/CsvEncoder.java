package dev.ingot.formats.csv;

import dev.ingot.formats.file.FileEncoder;
import dev.ingot.formats.file.OutputBuffer;
import dev.ingot.formats.json.JsonWriters;
import dev.ingot.formats.text.ValuePrinter;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.SessionZone;
import dev.ingot.runtime.function.cast.Digits;
import dev.ingot.runtime.function.json.JsonConversions;
import dev.ingot.runtime.function.json.JsonEncoder;
import dev.ingot.runtime.function.time.Micros;
import dev.ingot.runtime.function.time.PatternPrinter;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Batch;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Integers;
import dev.ingot.runtime.vector.Strings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Prints one thread's batches as CSV. Nested values are JSON, and binary ones hexadecimal.
final class CsvEncoder implements FileEncoder.Pieces {

    private static final Pattern LIKE_A_VALUE = Pattern.compile("(?i)[-+.]?\\d.*|true|false");

    private interface Printer {
        void print(ColumnVector vector, int row, OutputBuffer out) throws IOException;
    }

    private final CsvWriters options;
    private final List<Column> columns;
    private final Arena arena;
    private final byte separator;
    private final FieldWriter fields;
    private final boolean lone;
    private final byte[] nullValue;
    private final @Nullable ValuePrinter[] plain;
    private final @Nullable Printer[] others;
    /// The column in which `""` keeps a row of NULLs from looking like an empty row.
    private final int markedColumn;
    private final byte[] nullRowMark;

    CsvEncoder(CsvWriters options, List<Column> columns, Allocator allocator) {
        this.options = options;
        this.columns = columns;
        arena = new Arena(allocator);
        separator = options.separator();
        lone = columns.size() == 1;
        fields = new FieldWriter(options, lone, arena);
        nullValue = options.nullValue().getBytes(StandardCharsets.UTF_8);
        plain = new ValuePrinter[columns.size()];
        others = new Printer[columns.size()];
        for (int column = 0; column < plain.length; column++) {
            DataType type = columns.get(column).type();
            boolean neverQuoted = ValuePrinter.prints(type)
                    && !options.patterns().containsKey(type)
                    && FieldWriter.USUAL_SEPARATORS.indexOf(separator) >= 0;
            plain[column] = neverQuoted ? new ValuePrinter(type, options.zone(), true) : null;
            others[column] = neverQuoted || type == Primitive.STRING ? null : printer(type);
        }
        markedColumn = IntStream.range(0, plain.length)
                .filter(column -> columns.get(column).type().carrier() != Carrier.BYTES
                        || columns.get(column).type() instanceof NestedType)
                .findFirst()
                .orElse(0);
        nullRowMark = (Set.of(Primitive.STRING, Primitive.BINARY)
                                .contains(columns.get(markedColumn).type())
                        ? "\"\" "
                        : "\"\"")
                .getBytes(StandardCharsets.UTF_8);
    }

    /// Names that could be taken for values are told from them by quotes around all the names.
    void writeHeader(OutputBuffer out) {
        boolean quotesAll = columns.stream()
                .anyMatch(column -> LIKE_A_VALUE.matcher(column.name()).matches());
        for (int column = 0; column < columns.size(); column++) {
            byte[] name = columns.get(column).name().getBytes(StandardCharsets.UTF_8);
            long start = out.size();
            fields.writeString(arena.copyOf(name), name.length, out);
            if (quotesAll && Memory.getByte(out.address() + start) != '"') {
                int length = (int) (out.size() - start);
                long bare = arena.copyOf(out.address() + start, length);
                out.advanceTo(out.address() + start);
                fields.writeQuoted(bare, length, out);
            }
            out.write(column == columns.size() - 1 ? '\n' : separator);
        }
    }

    @Override
    public void encode(Batch batch, OutputBuffer out) throws IOException {
        ColumnVector[] vectors = batch.columns().toArray(ColumnVector[]::new);
        arena.reset();
        for (int row = 0; row < batch.rows(); row++) {
            encodeRow(vectors, row, out);
        }
    }

    private void encodeRow(ColumnVector[] vectors, int row, OutputBuffer out) throws IOException {
        long before = out.size();
        for (int column = 0; column < vectors.length; column++) {
            ColumnVector vector = vectors[column];
            ValuePrinter printer = plain[column];
            Printer other = others[column];
            if (vector.isNull(row)) {
                if (nullValue.length > 0) {
                    out.write(nullValue);
                }
            } else if (printer != null) {
                out.advanceTo(printer.print(vector, row, out.reserve(Digits.ROOM)));
            } else if (other == null) {
                fields.writeString(Strings.address(vector, row), Strings.length(vector, row), out);
            } else {
                other.print(vector, row, out);
            }
            out.write(separator);
        }
        if (out.size() - before == vectors.length && !lone) {
            out.advanceTo(out.address() + before + markedColumn);
            out.write(nullRowMark);
            for (int column = markedColumn; column < vectors.length; column++) {
                out.write(separator);
            }
        }
        Memory.putByte(out.address() + out.size() - 1, (byte) '\n');
    }

    private Printer printer(DataType type) {
        FunctionContext context = new FunctionContext(arena);
        String pattern = options.patterns().get(type);
        if (pattern != null) {
            PatternPrinter printer = new PatternPrinter(pattern);
            SessionZone zone = type == Primitive.TIMESTAMP ? new SessionZone(options.zone()) : SessionZone.UTC;
            return (vector, row, out) -> {
                long value = Integers.get(vector, row);
                long text = printer.print(context, type == Primitive.DATE ? Micros.at(value, 0) : value, zone);
                fields.write(text, context.length, out);
            };
        }
        if (type instanceof NestedType) {
            JsonEncoder json = JsonWriters.encoder(type, options.zone(), options.patterns(), false);
            return (vector, row, out) -> {
                long text =
                        JsonConversions.write(context, Strings.address(vector, row), Strings.length(vector, row), json);
                fields.write(text, context.length, out);
            };
        }
        if (type == Primitive.BINARY) {
            return (vector, row, out) -> fields.write(
                    HexFormat.of()
                            .withUpperCase()
                            .formatHex(Memory.getBytes(Strings.address(vector, row), Strings.length(vector, row))),
                    out);
        }
        ValuePrinter printer = new ValuePrinter(type, options.zone(), true);
        return (vector, row, out) -> {
            long text = arena.allocate(Digits.ROOM);
            fields.write(text, (int) (printer.print(vector, row, text) - text), out);
        };
    }
}
