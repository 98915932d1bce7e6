package dev.ingot.formats.csv;

import static dev.ingot.runtime.kernel.ByteMasks.EACH_BYTE;
import static dev.ingot.runtime.kernel.ByteMasks.HIGH_BITS;

import dev.ingot.formats.file.FileEncoder;
import dev.ingot.formats.file.OutputBuffer;
import dev.ingot.formats.json.JsonWriters;
import dev.ingot.formats.text.Digits;
import dev.ingot.formats.text.ValuePrinter;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.SessionZone;
import dev.ingot.runtime.function.json.JsonConversions;
import dev.ingot.runtime.function.json.JsonEncoder;
import dev.ingot.runtime.function.text.Utf8;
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
import java.util.Arrays;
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
    private final long separators;
    /// A lone column shows no separator, so a reader might take any in its text for one.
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
        separators = separator * EACH_BYTE;
        lone = columns.size() == 1;
        nullValue = options.nullValue().getBytes(StandardCharsets.UTF_8);
        plain = new ValuePrinter[columns.size()];
        others = new Printer[columns.size()];
        for (int column = 0; column < plain.length; column++) {
            DataType type = columns.get(column).type();
            boolean neverQuoted = ValuePrinter.prints(type)
                    && !options.patterns().containsKey(type)
                    && ",;\t|".indexOf(separator) >= 0;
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
            string(arena.copyOf(name), name.length, out);
            if (quotesAll && Memory.getByte(out.address() + start) != '"') {
                int length = (int) (out.size() - start);
                long bare = arena.copyOf(out.address() + start, length);
                out.advanceTo(out.address() + start);
                quote(bare, length, out);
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
                string(Strings.address(vector, row), Strings.length(vector, row), out);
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

    private void string(long text, int length, OutputBuffer out) {
        boolean formula = length > 1
                && Formulas.mayStartWith(Memory.getByte(text))
                && options.escapesFormulas()
                && Formulas.isFormula(Utf8.decode(text, length));
        if (formula) {
            options.formulas().increment();
            field("'" + Utf8.decode(text, length), out);
        } else {
            field(text, length, out);
        }
    }

    private void field(String text, OutputBuffer out) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        field(arena.copyOf(bytes), bytes.length, out);
    }

    /// Copies the text while looking for what needs quotes, and starts again if it finds any.
    private void field(long text, int length, OutputBuffer out) {
        long target = out.reserve((long) length + Long.BYTES);
        long found = 0;
        int at = 0;
        for (; at < length - Long.BYTES; at += Long.BYTES) {
            long word = Memory.getLong(text + at);
            Memory.putLong(target + at, word);
            found |= specials(word);
        }
        long last = Memory.getPartialLong(text + at, length - at);
        Memory.putLong(target + at, last);
        found |= specials(last);
        byte first = Memory.getByte(target);
        if (found != 0
                || length == 0
                || first == ' '
                || first == '#'
                || first == (byte) 0xEF
                || ((lone || length == nullValue.length) && isDoubtful(text, length))) {
            quote(text, length, out);
        } else {
            out.advanceTo(target + length);
        }
    }

    private boolean isDoubtful(long text, int length) {
        byte[] bytes = Memory.getBytes(text, length);
        boolean doubtful = Arrays.equals(bytes, nullValue);
        for (int i = 0; lone && i < length; i++) {
            doubtful |= ",;\t|".indexOf(bytes[i]) >= 0;
        }
        return doubtful;
    }

    private long specials(long word) {
        long separator = word ^ separators;
        long quote = word ^ ('"' * EACH_BYTE);
        long feed = word ^ ('\n' * EACH_BYTE);
        long carriage = word ^ ('\r' * EACH_BYTE);
        return ((separator - EACH_BYTE) | (quote - EACH_BYTE) | (feed - EACH_BYTE) | (carriage - EACH_BYTE))
                & ~word
                & HIGH_BITS;
    }

    private void quote(long text, int length, OutputBuffer out) {
        byte escape = options.escape();
        long target = out.reserve(2L * length + 2);
        Memory.putByte(target++, (byte) '"');
        for (int at = 0; at < length; at++) {
            byte symbol = Memory.getByte(text + at);
            if (symbol == '"' || symbol == escape) {
                Memory.putByte(target++, escape);
            }
            Memory.putByte(target++, symbol);
        }
        Memory.putByte(target, (byte) '"');
        out.advanceTo(target + 1);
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
                field(text, context.length, out);
            };
        }
        if (type instanceof NestedType) {
            JsonEncoder json = JsonWriters.encoder(type, options.zone(), options.patterns(), false);
            return (vector, row, out) -> {
                long text =
                        JsonConversions.write(context, Strings.address(vector, row), Strings.length(vector, row), json);
                field(text, context.length, out);
            };
        }
        if (type == Primitive.BINARY) {
            return (vector, row, out) -> field(
                    HexFormat.of()
                            .withUpperCase()
                            .formatHex(Memory.getBytes(Strings.address(vector, row), Strings.length(vector, row))),
                    out);
        }
        ValuePrinter printer = new ValuePrinter(type, options.zone(), true);
        return (vector, row, out) -> {
            long text = arena.allocate(Digits.ROOM);
            field(text, (int) (printer.print(vector, row, text) - text), out);
        };
    }
}
