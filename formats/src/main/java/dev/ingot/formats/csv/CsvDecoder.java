package dev.ingot.formats.csv;

import dev.ingot.formats.json.JsonValueReader;
import dev.ingot.formats.text.Malformed;
import dev.ingot.formats.text.Reading;
import dev.ingot.formats.text.TextSource;
import dev.ingot.formats.text.ValueParser;
import dev.ingot.formats.text.VectorBuffer;
import dev.ingot.formats.text.Window;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.source.ScanRequest;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.ColumnVector;
import dev.ingot.runtime.vector.Selections;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Decodes the fields that a scan asks for, and no others. Strings without escapes stay where they are.
final class CsvDecoder implements TextSource.ChunkDecoder {

    private record Target(
            int field,
            Column column,
            Reading reading,
            VectorBuffer buffer,
            @Nullable ValueParser parser,
            @Nullable JsonValueReader nested) {}

    private final CsvIndex index;
    private final Field field;
    private final PlainColumns plain;
    private final boolean plainDialect;
    private final Arena arena;
    private final FunctionContext context;
    private final List<Target> targets = new ArrayList<>();
    private final int width;
    private final boolean allStrings;
    private int first;

    CsvDecoder(Layout layout, List<Column> columns, List<Reading> readings, ZoneId zone, ScanRequest request) {
        Allocator allocator = request.resources().allocator();
        index = new CsvIndex(layout.dialect(), layout.width(), allocator);
        field = new Field(index, layout.dialect());
        plain = new PlainColumns(index);
        plainDialect = layout.dialect().nullValue().isEmpty()
                && !layout.dialect().trimsLeft()
                && !layout.dialect().trimsRight();
        arena = new Arena(allocator);
        context = new FunctionContext(arena);
        width = layout.width();
        allStrings = width > 1
                && columns.stream()
                        .allMatch(column -> column.type() == Primitive.STRING || column.type() == Primitive.BINARY);
        for (int position : request.columns()) {
            Column column = columns.get(position);
            DataType type = column.type();
            targets.add(new Target(
                    position,
                    column,
                    readings.get(position),
                    new VectorBuffer(type, allocator, request.resources().batchRows()),
                    type.carrier() == Carrier.BYTES || type instanceof NestedType
                            ? null
                            : new ValueParser(readings.get(position), zone, context),
                    type instanceof NestedType ? JsonValueReader.of(type, zone, context) : null));
        }
    }

    @Override
    public void open(Window window, int start, int rows) {
        if (!index.build(window, start, window.length()) || index.rows() != rows) {
            throw new Malformed(start, "it has changed since the query was planned");
        }
    }

    @Override
    public void moveTo(int firstRow, int rows) {
        first = firstRow;
        arena.reset();
    }

    @Override
    public ColumnVector column(int column, long selection, int count) {
        Target target = targets.get(column);
        target.buffer().reset();
        // A padded field or a nullValue could be taken for a plain value.
        boolean tidy = plainDialect && !index.quotes().sawPadding;
        PlainColumns.Run run = new PlainColumns.Run(
                index.rowEntry(first),
                target.field(),
                selection,
                count,
                target.buffer().values());
        try {
            for (int i = 0; i < count; i++) {
                i = tidy ? plain.decode(target.reading(), run, i) : i;
                if (i < count) {
                    read(target, Selections.get(selection, i));
                }
            }
        } catch (QueryException invalid) {

            throw new Malformed(field.start, target.column().name(), invalid);
        }
        return target.buffer().vector();
    }

    private void read(Target target, int row) {
        VectorBuffer buffer = target.buffer();
        ValueParser parser = target.parser();
        field.moveTo(first + row, target.field());
        boolean isString = parser == null && target.nested() == null;
        if (isString
                ? field.isNullText() && (!field.quoted || marksNullRow(first + row, target.field()))
                : field.isNullText() || field.isBlank()) {
            buffer.putNull(row);
        } else if (parser != null) {
            buffer.put(row, parser.parse(field.address, field.length), context.high);
        } else {
            field.unescape(arena);
            if (target.column().type() == Primitive.STRING) {
                buffer.put(row, field.address, field.length);
            } else {
                convert(target, row);
            }
        }
    }

    /// Nested values are JSON, and binary ones hexadecimal.
    private void convert(Target target, int row) {
        JsonValueReader nested = target.nested();
        if (nested != null) {
            nested.readWhole(field.address, field.length, target.buffer(), row);
            return;
        }
        String digits = Utf8.decode(field.address, field.length);
        try {
            target.buffer().put(row, arena.copyOf(HexFormat.of().parseHex(digits)), field.length / 2);
        } catch (IllegalArgumentException notHexadecimal) {
            throw Errors.invalidCast(digits, Primitive.BINARY);
        }
    }

    /// [CsvEncoder] tells a row of NULLs from an empty row by a pair of quotes. Where all columns are strings, a space
    /// after them tells it from the empty string too.
    private boolean marksNullRow(int row, int column) {
        return allStrings
                && column == 0
                && Memory.getInt(index.bounds(row, width)) - Memory.getInt(index.bounds(row, 0)) == width + 3
                && Memory.getByte(field.address + 1) == ' ';
    }
}
