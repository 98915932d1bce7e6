package dev.ingot.formats.json;

import dev.ingot.formats.text.Conventions;
import dev.ingot.formats.text.DatePatterns;
import dev.ingot.formats.text.Malformed;
import dev.ingot.formats.text.ValueParser;
import dev.ingot.formats.text.ValueProfile;
import dev.ingot.formats.text.VectorBuffer;
import dev.ingot.formats.text.Window;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.nested.PackedStruct;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.NestedType.ArrayType;
import dev.ingot.runtime.type.NestedType.MapType;
import dev.ingot.runtime.type.NestedType.StructType;
import dev.ingot.runtime.type.Primitive;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Reads JSON values as one type. A value that does not fit is an error, never a NULL. For one thread.
public final class JsonValueReader {
    /// What the readers of one column share.
    record Setting(String column, Conventions conventions, ZoneId zone, FileCursor cursor, FunctionContext context) {}

    private final DataType type;
    private final FileCursor cursor;
    private final FunctionContext context;
    private final @Nullable ValueParser parser;
    private final List<JsonValueReader> parts = new ArrayList<>();
    private final Keys keys = new Keys();
    private final @Nullable PackedStruct layout;
    private final int[] starts;
    /// The length of the string or nested value that was last read, or the upper half of a decimal.
    private long second;

    JsonValueReader(DataType type, Shape shape, Setting setting) {
        this.type = type;
        this.cursor = setting.cursor();
        this.context = setting.context();
        ValueProfile profile = type.isNumeric() ? shape.numbers : shape.strings;
        parser = type instanceof NestedType || type.carrier() == Carrier.BYTES
                ? null
                : new ValueParser(setting.conventions().read(setting.column(), profile, type), setting.zone(), context);
        switch (type) {
            case ArrayType(DataType element) -> parts.add(new JsonValueReader(element, shape.elements(), setting));
            case MapType(DataType key, DataType value) -> {
                parts.add(new JsonValueReader(key, new Shape(false), setting));
                parts.add(new JsonValueReader(value, shape.values(), setting));
            }
            case StructType(List<Column> fields) -> {
                for (Shape.Member member : shape.members(fields)) {
                    keys.add(member.key());
                    parts.add(new JsonValueReader(fields.get(parts.size()).type(), member.shape(), setting));
                }
            }
            default -> {}
        }
        layout = PackedStruct.ofAny(type);
        starts = new int[parts.size()];
    }

    /// A reader of values that each are a text of their own.
    public static JsonValueReader of(DataType type, ZoneId zone, FunctionContext context) {
        Conventions conventions = new Conventions("", List.of(), ',', Optional.empty(), DatePatterns.NONE);
        return new JsonValueReader(
                type, new Shape(false), new Setting("", conventions, zone, new FileCursor(), context));
    }

    public void readWhole(long text, int length, VectorBuffer buffer, int row) {
        long copy = context.arena().allocate((long) length + Window.PADDING);
        Memory.copy(text, copy, length);
        Memory.fill(copy + length, Window.PADDING, (byte) 0);
        cursor.open(copy, length, 0);
        try {
            read(buffer, row);
            cursor.peek();
        } catch (Malformed _) {
            cursor.seek(0);
        }
        if (!cursor.atEnd()) {
            throw Errors.invalidCast(Utf8.decode(text, length), type);
        }
    }

    /// Reads the value at the cursor into a row.
    ///
    /// @param length the value's if it is known and has no escapes, and otherwise 0
    void read(int length, VectorBuffer buffer, int row) {
        long text = cursor.next;
        byte symbol = Memory.getByte(text);
        int quotes = symbol == '"' ? 1 : 0;
        if (length == 0 || symbol == 'n' || (parser == null && type != Primitive.STRING)) {
            read(buffer, row);
        } else if (parser == null) {
            buffer.put(row, text + quotes, length - 2L * quotes);
        } else {
            buffer.put(row, parser.parse(text + quotes, length - 2 * quotes), context.high);
        }
    }

    private void read(VectorBuffer buffer, int row) {
        if (takeNull()) {
            buffer.putNull(row);
        } else {
            long first = read();
            buffer.put(row, first, second);
        }
    }

    private void push(NestedWriter out) {
        if (takeNull()) {
            out.pushNull();
        } else {
            long first = read();
            out.pushWide(first, second);
        }
    }

    private boolean takeNull() {
        if (cursor.peek() != 'n') {
            return false;
        }
        cursor.word("null");
        return true;
    }

    private long read() {
        if (type instanceof NestedType) {
            return readNested();
        }
        if (cursor.peek() == '"') {
            cursor.string();
            cursor.unescape(context.arena());
        } else {
            cursor.skipValue();
        }
        if (parser != null) {
            long bits = parser.parse(cursor.token, cursor.length);
            second = context.high;
            return bits;
        }
        second = cursor.length;
        return type == Primitive.STRING ? cursor.token : decodeBase64();
    }

    private long decodeBase64() {
        try {
            byte[] bytes = Base64.getDecoder().decode(Memory.getBytes(cursor.token, cursor.length));
            second = bytes.length;
            return context.arena().copyOf(bytes);
        } catch (IllegalArgumentException invalid) {
            throw Errors.invalidCast(Utf8.decode(cursor.token, cursor.length), type);
        }
    }

    private long readNested() {
        if (cursor.peek() != (type instanceof ArrayType ? '[' : '{')) {
            cursor.skipValue();
            throw Errors.invalidCast(Utf8.decode(cursor.token, cursor.length), type);
        }
        NestedWriter out = context.nested();
        if (layout == null) {
            readArray(out);
        } else if (type instanceof StructType) {
            readStruct(out, layout);
        } else {
            readMap(out, layout);
        }
        second = out.length();
        return out.pop();
    }

    private void readArray(NestedWriter out) {
        int mark = out.height();
        JsonValueReader element = parts.getFirst();
        for (boolean more = cursor.enter(']'); more; more = cursor.hasMore(']')) {
            element.push(out);
        }
        out.endArray(mark, PackedArray.encoding(element.type));
    }

    /// Members come in any order, so their places are found first. Of two with one key, the last counts.
    private void readStruct(NestedWriter out, PackedStruct struct) {
        Arrays.fill(starts, 0);
        Keys.Key key = keys.start;
        for (boolean more = cursor.enter('}'); more; more = cursor.hasMore('}')) {
            key = keys.read(cursor, key, context.arena());
            if (key.number < starts.length) {
                starts[key.number] = cursor.position();
            }
            cursor.skipValue();
        }
        int end = cursor.position();
        for (int field = 0; field < starts.length; field++) {
            if (starts[field] == 0) {
                out.pushNull();
            } else {
                cursor.seek(starts[field]);
                parts.get(field).push(out);
            }
        }
        out.endStruct(struct);
        cursor.seek(end);
    }

    private void readMap(NestedWriter out, PackedStruct halves) {
        JsonValueReader key = parts.getFirst();
        Map<Object, Integer> entries = new LinkedHashMap<>();
        for (boolean more = cursor.enter('}'); more; more = cursor.hasMore('}')) {
            if (cursor.peek() != '"') {
                throw cursor.unexpected("a key in double quotes");
            }
            int start = cursor.position();
            long first = key.read();
            entries.put(
                    key.parser == null ? ByteBuffer.wrap(Memory.getBytes(first, (int) key.second)) : (Object) first,
                    start);
            cursor.expect(':');
            cursor.skipValue();
        }
        int end = cursor.position();
        int mark = out.height();
        for (int start : entries.values()) {
            cursor.seek(start);
            key.push(out);
            cursor.expect(':');
            parts.getLast().push(out);
        }
        out.endMap(mark, PackedArray.encoding(key.type), PackedArray.encoding(parts.getLast().type), halves);
        cursor.seek(end);
    }
}
