package dev.ingot.formats.json;

import dev.ingot.formats.text.DatePatterns;
import dev.ingot.formats.text.Malformed;
import dev.ingot.formats.text.NumberProfile;
import dev.ingot.formats.text.PlainValues;
import dev.ingot.formats.text.Profiler;
import dev.ingot.formats.text.Surveyor;
import dev.ingot.formats.text.Window;
import dev.ingot.runtime.function.time.PlainDates;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import org.jspecify.annotations.Nullable;

/// Checks the records of a chunk, and finds their [Shape].
final class JsonSurveyor implements Surveyor<Shape> {
    private static final int DEEPEST = 100;

    private final boolean inArray;
    private final FileCursor cursor = new FileCursor();
    private final Profiler profiler;
    private final Arena arena;

    /// @param inArray whether the records are the elements of one array
    JsonSurveyor(boolean inArray, DatePatterns patterns, Allocator allocator) {
        this.inArray = inArray;
        this.profiler = new Profiler(patterns);
        this.arena = new Arena(allocator);
    }

    /// An opening brace that follows a closing one, with a comma between them in an array.
    @Override
    public int guessStart(Window window, int from) {
        for (int start = from; start < window.length(); start++) {
            if (window.get(start) == '{') {
                int before = skipBack(window, start);
                boolean comma = window.get(before) == ',';
                if (comma == inArray && window.get(comma ? skipBack(window, before) : before) == '}') {
                    return start;
                }
            }
        }
        return window.length();
    }

    private static int skipBack(Window window, int from) {
        int position = Math.max(from - 1, 0);
        while (position > 0 && FileCursor.isSpace(window.get(position))) {
            position--;
        }
        return position;
    }

    @Override
    public @Nullable Surveyed<Shape> survey(Window window, int start, int limit) {
        cursor.open(window.address(), window.length(), start);
        arena.reset();
        Shape records = new Shape(true);
        int rows = 0;
        try {
            for (; hasRecord() && cursor.position() < limit; rows++) {
                object(records, 0);
                if (records.fieldCount() > Shape.MOST_COLUMNS) {
                    throw new Malformed(cursor.position(), JsonFiles.TOO_MANY_KEYS);
                }
                if (inArray && !cursor.take(',') && cursor.peek() != ']') {
                    throw cursor.unexpected("',' or ']'");
                }
            }
        } catch (Malformed fault) {
            if (cursor.atEnd() && !window.endsFile()) {
                return null;
            }
            throw fault;
        }
        return cursor.atEnd() && !window.endsFile() ? null : new Surveyed<>(cursor.position(), rows, records);
    }

    /// Moves to the next record, or to the end.
    private boolean hasRecord() {
        if (cursor.peek() == '{') {
            return true;
        }
        boolean closed = inArray && cursor.take(']');
        cursor.peek();
        if (!cursor.atEnd() || (inArray && !closed)) {
            throw cursor.unexpected(closed ? "nothing after the array" : "an object");
        }
        return false;
    }

    private void object(Shape shape, int depth) {
        shape.kinds |= Shape.OBJECT;
        Keys.Key key = shape.keys().start;
        for (boolean more = cursor.enter('}'); more; more = cursor.hasMore('}')) {
            key = shape.keys().read(cursor, key, arena);
            value(shape.field(key), depth);
        }
    }

    private void value(Shape shape, int depth) {
        byte symbol = cursor.peek();
        if (symbol == '"') {
            string(shape);
        } else if (symbol < '[') {
            number(shape);
        } else {
            other(shape, symbol, depth + 1);
        }
    }

    private void other(Shape shape, byte symbol, int depth) {
        if (depth > DEEPEST) {
            throw new Malformed(cursor.position(), "values are nested more than " + DEEPEST + " deep");
        }
        switch (symbol) {
            case '{' -> object(shape, depth);
            case '[' -> {
                shape.kinds |= Shape.ARRAY;
                Shape elements = shape.elements();
                for (boolean more = cursor.enter(']'); more; more = cursor.hasMore(']')) {
                    value(elements, depth);
                }
            }
            case 'n' -> cursor.word("null");
            default -> {
                cursor.bool();
                shape.kinds |= Shape.BOOLEAN;
            }
        }
    }

    private void string(Shape shape) {
        cursor.string();
        if (shape.text
                || (shape.plainDates
                        && cursor.length == PlainDates.DATE_LENGTH
                        && PlainDates.read(cursor.token) != PlainDates.DECLINED)) {
            return;
        }
        if (shape.plainDates
                && shape.strings.hasTime()
                && PlainDates.timestamp(cursor.token, cursor.length) != PlainDates.DECLINED) {
            return;
        }
        if (cursor.isNotFinite()) {
            shape.kinds |= Shape.NOT_FINITE;
            return;
        }
        shape.kinds |= Shape.STRING;
        cursor.unescape(arena);
        profiler.addString(shape.strings, cursor.token, cursor.length);
        shape.text = shape.strings.isText();
        shape.plainDates = shape.strings.takesPlainDates() && profiler.readsPlainDates();
    }

    private void number(Shape shape) {
        cursor.number();
        int whole = cursor.whole;
        int scale = cursor.scale;
        int leadingZero = ((Memory.getByte(cursor.digits) ^ '0') - 1) & (1 - whole);
        if ((scale
                        | (shape.plainScale - scale)
                        | (PlainValues.EXACT_DIGITS - whole)
                        | (NumberProfile.DOUBLE_DIGITS - whole - scale)
                        | leadingZero)
                < 0) {
            shape.kinds |= whole == 0 ? Shape.NOT_FINITE : Shape.NUMBER;
            profiler.addNumber(shape.numbers, cursor.token, cursor.length);
            shape.plainScale = shape.numbers.takesPlainIntegers() ? shape.numbers.plainScale() : -1;
        }
    }
}
