package dev.ingot.runtime.function.json;

import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.text.Charsets;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.vector.Strings;
import java.nio.charset.StandardCharsets;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Walks plain JSON where it lies, which costs a fraction of opening a parser for each row. It gives up on whatever is
/// malformed or needs Jackson's leniency, so it never decides that text is not JSON. For one thread.
final class JsonScanner {
    private static final int DEEPEST = 100;
    private static final int LONGEST_NUMBER = 100;
    private static final int NOWHERE = Integer.MIN_VALUE;
    private static final byte[][] WORDS = Stream.of("true", "false", "null")
            .map(word -> word.getBytes(StandardCharsets.US_ASCII))
            .toArray(byte[][]::new);

    /// At each depth the name of a member, or null and the index of an element.
    private final byte[][] names;

    private final long[] indexes;
    private long position;
    private long end;
    private boolean escaped;
    private long matchStart;
    private long matchEnd;
    private int matches;

    /// Counts what Jackson may write differently within a selected array or object: white space, escapes and numbers.
    private int respelled;

    /// The members or elements of the outermost value so far, and where its keys are wanted, if they are.
    private int members;

    private @Nullable NestedWriter keys;

    /// A scanner without a path.
    JsonScanner() {
        this(new byte[0][], new long[0]);
    }

    JsonScanner(byte[][] names, long[] indexes) {
        this.names = names;
        this.indexes = indexes;
    }

    /// Looks for the path. If this gives true, [#result] is the answer.
    boolean scan(long text, int length) {
        position = text;
        end = text + length;
        matches = 0;
        return value(0, 0) && matches <= 1;
    }

    /// The number of elements in an array, or -1 if in doubt.
    int countElements(long text, int length) {
        return walk(text, length, '[') ? members : -1;
    }

    /// Pushes an object's keys. If this gives false, some may have been pushed all the same.
    boolean pushKeys(long text, int length, NestedWriter target) {
        keys = target;
        return walk(text, length, '{');
    }

    private boolean walk(long text, int length, char opening) {
        position = text;
        end = text + length;
        members = 0;
        return peekToken() == opening && value(NOWHERE, 0);
    }

    long result(FunctionContext context) {
        context.isNull = false;
        context.length = (int) (matchEnd - matchStart);
        return matches == 0 ? context.nullResult() : matchStart;
    }

    /// Consumes a value.
    ///
    /// @param step how much of the path leads here, or a negative number off the path
    private boolean value(int step, int depth) {
        int first = peekToken();
        long start = position;
        boolean selected = step == names.length;
        if (first == '{' || first == '[') {
            int respelledBefore = respelled;
            if (depth == DEEPEST || !container(first == '{', selected ? NOWHERE : step, depth)) {
                return false;
            }
            if (selected) {
                match(start, position);
            }
            return !selected || respelled == respelledBefore;
        }
        if (!(first == '"' ? string() : first >= 'a' ? word() : number())) {
            return false;
        }
        respelled += escaped ? 1 : 0;
        if (selected && first != 'n') {
            int quotes = first == '"' ? 1 : 0;
            match(start + quotes, position - quotes);
            return !escaped;
        }
        return true;
    }

    private void match(long from, long to) {
        matchStart = from;
        matchEnd = to;
        matches++;
    }

    private boolean container(boolean isObject, int step, int depth) {
        int closing = isObject ? '}' : ']';
        position++;
        if (take(closing)) {
            return true;
        }
        long index = 0;
        do {
            boolean onPath;
            if (isObject) {
                if (peekToken() != '"') {
                    return false;
                }
                long name = position + 1;
                if (!string() || escaped) {
                    return false;
                }
                if (depth == 0 && keys != null) {
                    keys.pushBytes(name, (int) (position - 1 - name));
                }
                onPath = step >= 0
                        && names[step] != null
                        && Strings.equal(name, (int) (position - 1 - name), names[step]);
                if (!take(':')) {
                    return false;
                }
            } else {
                onPath = step >= 0 && names[step] == null && indexes[step] == index++;
            }
            members += depth == 0 ? 1 : 0;
            if (!value(onPath ? step + 1 : NOWHERE, depth + 1)) {
                return false;
            }
        } while (take(','));
        return take(closing);
    }

    private boolean string() {
        escaped = false;
        long start = position + 1;
        long at = start;
        int bits = 0;
        for (byte next; at < end && (next = Memory.getByte(at)) != '"'; at++) {
            bits |= next;
            respelled += next < ' ' ? 1 : 0;
            if (next == '\\') {
                escaped = true;
                if (++at == end || "\"\\/bfnrt".indexOf(Memory.getByte(at)) < 0) {
                    return false;
                }
            }
        }
        position = at + 1;
        return at < end && (bits >= 0 || Charsets.isValid(start, (int) (at - start)));
    }

    /// Only a whole number other than -0 is spelled as Jackson would, so any other counts as escaped.
    private boolean number() {
        long start = position;
        boolean negative = takeByte('-');
        boolean zero = takeByte('0');
        if (!zero && !digits()) {
            return false;
        }
        boolean fraction = takeByte('.');
        escaped = fraction || (negative && zero);
        return (!fraction || digits()) && position - start < LONGEST_NUMBER;
    }

    private boolean digits() {
        long start = position;
        while (position < end && (char) (Memory.getByte(position) - '0') <= 9) {
            position++;
        }
        return position > start;
    }

    private boolean word() {
        escaped = false;
        for (byte[] word : WORDS) {
            if (end - position >= word.length && Strings.equal(position, word.length, word)) {
                position += word.length;
                return true;
            }
        }
        return false;
    }

    private boolean take(int expected) {
        return peekToken() == expected && takeByte(expected);
    }

    private boolean takeByte(int expected) {
        boolean found = position < end && Memory.getByte(position) == expected;
        position += found ? 1 : 0;
        return found;
    }

    /// Skips white space, and gives the next byte, or -1.
    private int peekToken() {
        for (; position < end; position++) {
            byte next = Memory.getByte(position);
            if (next != ' ' && next != '\n' && next != '\t' && next != '\r') {
                return next;
            }
            respelled++;
        }
        return -1;
    }
}
