package dev.ingot.runtime.function.cast;

import dev.ingot.runtime.function.TextBuffer;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.nested.PackedMap;
import dev.ingot.runtime.nested.PackedStruct;
import dev.ingot.runtime.nested.Words;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;

/// Prints a nested value whose parts are strings or integers, as `[1, null]`, `{1, a}` or `{a -> 1}`. Parts of other
/// types are cast to strings first.
public final class PartText {
    private static final int NULL = 'n' | 'u' << 8 | 'l' << 16 | 'l' << 24;
    private static final int COMMA = ',' | ' ' << 8;
    private static final int ARROW = ' ' | '-' << 8 | '>' << 16 | ' ' << 24;

    private PartText() {}

    /// The type in which a part is printed.
    public static DataType printable(DataType part) {
        return part.isIntegral() ? part : Primitive.STRING;
    }

    /// Room that most values of `length` bytes do not outgrow as text.
    public static long expectedLength(int length) {
        return Math.min((long) length + 2 * Digits.ROOM, Integer.MAX_VALUE);
    }

    /// Appends a value whose element, fields, or key and value have the types of `parts`.
    static void append(TextBuffer text, NestedType type, long value, PackedStruct parts) {
        switch (type) {
            case NestedType.ArrayType _ -> appendArray(text, value, width(parts, 0), true);
            case NestedType.MapType _ -> appendMap(text, value, width(parts, 0), width(parts, 1));
            case NestedType.StructType _ -> appendStruct(text, value, parts);
        }
    }

    /// Appends an element that is not NULL.
    public static void appendElement(TextBuffer text, long array, int index, int width) {
        if (width == Words.SPAN) {
            text.append(PackedArray.address(array, index), PackedArray.length(array, index));
        } else {
            appendInteger(text, Words.firstOfElement(array, index, width));
        }
    }

    /// Appends an array, with a space after each comma if `spaced`.
    public static void appendArray(TextBuffer text, long array, int width, boolean spaced) {
        int gap = spaced ? 2 : 1;
        text.appendByte('[');
        for (int index = 0, count = PackedArray.count(array); index < count; index++) {
            appendShort(text, COMMA, index == 0 ? 0 : gap);
            appendOrNull(text, array, index, width);
        }
        text.appendByte(']');
    }

    private static void appendMap(TextBuffer text, long map, int keyWidth, int valueWidth) {
        long keys = PackedMap.keys(map);
        long values = PackedMap.values(map);
        text.appendByte('{');
        for (int index = 0, count = PackedArray.count(keys); index < count; index++) {
            appendShort(text, COMMA, index == 0 ? 0 : 2);
            appendOrNull(text, keys, index, keyWidth);
            appendShort(text, ARROW, 4);
            appendOrNull(text, values, index, valueWidth);
        }
        text.appendByte('}');
    }

    private static void appendStruct(TextBuffer text, long struct, PackedStruct layout) {
        text.appendByte('{');
        for (int field = 0; field < layout.fields(); field++) {
            int offset = layout.offset(field);
            appendShort(text, COMMA, field == 0 ? 0 : 2);
            if (PackedStruct.isNull(struct, field)) {
                appendShort(text, NULL, 4);
            } else if (width(layout, field) == Words.SPAN) {
                text.append(PackedStruct.address(struct, offset), PackedStruct.length(struct, offset));
            } else {
                appendInteger(text, Words.firstOfField(struct, offset, width(layout, field)));
            }
        }
        text.appendByte('}');
    }

    private static void appendOrNull(TextBuffer text, long array, int index, int width) {
        if (PackedArray.isNull(array, index)) {
            appendShort(text, NULL, 4);
        } else {
            appendElement(text, array, index, width);
        }
    }

    private static void appendInteger(TextBuffer text, long value) {
        text.advanceTo(Digits.integer(text.reserve(Digits.ROOM), value));
    }

    /// Up to four characters, the first in the lowest byte.
    private static void appendShort(TextBuffer text, int characters, int length) {
        long target = text.reserve(Integer.BYTES);
        Memory.putInt(target, characters);
        text.advanceTo(target + length);
    }

    private static int width(PackedStruct parts, int part) {
        return Words.width(parts.encoding(part));
    }
}
