package dev.ingot.runtime.function.json;

import dev.ingot.runtime.exec.Cancellation;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.OnBadText;
import dev.ingot.runtime.function.TextBuffer;
import dev.ingot.runtime.function.cast.Digits;
import dev.ingot.runtime.function.cast.FromText;
import dev.ingot.runtime.function.text.Charsets;
import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.nested.NestedWriter;
import dev.ingot.runtime.vector.Strings;
import java.util.function.Consumer;
import java.util.function.Function;

/// The JSON text that a function is reading, of which every byte that it passes is checked.
///
/// Only standard JSON is read in place. On anything else the reading starts again, from the text as
/// [JsonDialect#standardize] writes it. So Jackson, as in Spark, decides what is JSON, and each function is written
/// once.
final class JsonDocument extends JsonCursor {
    /// Deeper text goes through Jackson, whose own limit then bounds the recursion.
    private static final int DEEPEST = 100;

    private static final int LONGEST_NUMBER = 100;
    private static final Function<FunctionContext, JsonDocument> DOCUMENTS = JsonDocument::new;

    private static final class Doubt extends RuntimeException {
        private static final long serialVersionUID = 1;

        Doubt() {
            super("the text is not standard JSON", null, false, false);
        }
    }

    final FunctionContext context;
    final NestedWriter out;

    /// Whether [#pushJson] escapes surrogates, as Jackson does where Spark has it write bytes and not characters.
    boolean escapesSurrogates;

    /// Holds the padded copy that the cursor walks. What is pushed points into the original, which lasts longer.
    private final Arena scratch;

    private long copyToOriginal;
    private boolean standardized;
    private int depth;

    /// Whether a string or a number was passed that Spark would spell differently.
    private boolean respelled;

    private JsonDocument(FunctionContext context) {
        super(0, '?');
        this.context = context;
        out = context.nested();
        scratch = new Arena(context.arena().allocator());
    }

    /// Lets `reading` push what it takes from the text. Gives false, with nothing pushed, if the text is not JSON.
    static boolean read(
            FunctionContext context, long text, int length, JsonDialect dialect, Consumer<JsonDocument> reading) {
        JsonDocument document = context.attached(DOCUMENTS);
        Cancellation.pollIfLong(length);
        if (Charsets.isValid(text, length) && document.attempt(text, length, false, reading)) {
            return true;
        }
        String standard = dialect.standardize(text, length);
        return standard != null && document.attempt(Utf8.result(context, standard), context.length, true, reading);
    }

    /// As [#read] without a schema, but also gives false unless the text starts with the `opening` bracket.
    static boolean read(FunctionContext context, long text, int length, char opening, Consumer<JsonDocument> reading) {
        int start = 0;
        while (start < length && isSpace(Memory.getByte(text + start))) {
            start++;
        }
        return start < length
                && Memory.getByte(text + start) == opening
                && read(context, text + start, length - start, JsonDialect.UNTYPED, reading);
    }

    private boolean attempt(long text, int size, boolean isStandardized, Consumer<JsonDocument> reading) {
        scratch.reset();
        long copy = scratch.allocate((long) size + PADDING);
        Strings.copy(text, copy, size);
        Memory.putLong(copy + size, 0);
        Memory.putLong(copy + size + Long.BYTES, 0);
        open(copy, size, 0);
        copyToOriginal = text - copy;
        standardized = isStandardized;
        depth = 0;
        escapesSurrogates = true;
        int mark = out.height();
        try {
            reading.accept(this);
            return true;
        } catch (Doubt _) {
            out.truncate(mark);
            return false;
        }
    }

    @Override
    public RuntimeException unexpected(String wanted) {
        return new Doubt();
    }

    @Override
    protected boolean takesTabs() {
        return false;
    }

    @Override
    public boolean enter(char closing) {
        boolean any = super.enter(closing);
        if (any && ++depth > DEEPEST && !standardized) {
            throw new Doubt();
        }
        return any;
    }

    @Override
    public boolean hasMore(char closing) {
        boolean more = super.hasMore(closing);
        depth -= more ? 0 : 1;
        return more;
    }

    /// Whether only white space is left.
    boolean isExhausted() {
        peek();
        return atEnd();
    }

    boolean takeNull() {
        if (peek() != 'n') {
            return false;
        }
        word("null");
        return true;
    }

    /// Reads a key and its colon. The key becomes the token, at an address that lasts.
    void key() {
        if (peek() != '"') {
            throw new Doubt();
        }
        // Keys repeat, so a loop over bytes is predicted and need not wait for its loads, as one over words must.
        long at = next + 1;
        while (Memory.getByte(at) > '"' && Memory.getByte(at) != '\\') {
            at++;
        }
        if (Memory.getShort(at) == ('"' | ':' << Byte.SIZE)) {
            token = next + 1 + copyToOriginal;
            length = (int) (at - next - 1);
            next = at + 2;
        } else {
            characters();
            expect(':');
        }
    }

    /// Reads the string at the cursor. Its characters become the token, at an address that lasts.
    void characters() {
        string();
        if (escaped) {
            respelled = true;
            unescape(context.arena());
        } else {
            token += copyToOriginal;
        }
    }

    /// Reads the number at the cursor, and says whether it is written as an integer.
    boolean checkedNumber() {
        number();
        boolean zero = Memory.getByte(digits) == '0';
        if ((zero && whole > 1) || ((whole == 0 || length > LONGEST_NUMBER) && !standardized)) {
            throw new Doubt();
        }
        respelled |= scale != 0 || (zero && digits != token);
        return scale == 0;
    }

    /// The last number as a double. An integer has no negative zero.
    double toDouble() {
        double value = FromText.toDouble(context, token, length, OnBadText.FAIL);
        return scale == 0 ? value + 0.0 : value;
    }

    /// Passes over a value.
    void skip() {
        byte symbol = peek();
        if (symbol == '"') {
            string();
            respelled |= escaped;
        } else if ((symbol | 0x20) == '{') {
            skipParts(symbol == '{');
        } else if (symbol >= 'a') {
            word(symbol == 't' ? "true" : symbol == 'f' ? "false" : "null");
        } else {
            checkedNumber();
        }
    }

    private void skipParts(boolean isObject) {
        char closing = isObject ? '}' : ']';
        for (boolean more = enter(closing); more; more = hasMore(closing)) {
            if (isObject) {
                key();
            }
            skip();
        }
    }

    /// Reads a value, and pushes a string's own characters, or else its JSON.
    void pushText() {
        if (peek() == '"') {
            characters();
            out.pushBytes(token, length);
        } else {
            pushJson();
        }
    }

    /// Reads a value, and pushes it as Spark writes it, without white space.
    void pushJson() {
        peek();
        long start = next;
        spaced = false;
        respelled = false;
        skip();
        if (spaced || respelled || (escapesSurrogates && !Utf8.isAscii(start, (int) (next - start)))) {
            out.pushBytes(respell(start, next), context.length);
        } else {
            out.pushBytes(start + copyToOriginal, (int) (next - start));
        }
    }

    private long respell(long start, long stop) {
        TextBuffer text = context.startText(stop - start + Digits.ROOM);
        next = start;
        while (next < stop) {
            byte symbol = peek();
            if (symbol == '"') {
                appendString(text);
            } else if (symbol == '-' || symbol == 'N' || symbol == 'I' || (symbol >= '0' && symbol <= '9')) {
                appendNumber(text);
            } else {
                text.appendByte(symbol);
                next++;
            }
        }
        return text.finish();
    }

    private void appendString(TextBuffer text) {
        characters();
        if (escapesSurrogates) {
            JsonText.appendEscapingSurrogates(text, token, length);
        } else {
            JsonText.appendString(text, token, length);
        }
    }

    private void appendNumber(TextBuffer text) {
        if (!checkedNumber()) {
            JsonText.appendDouble(text, toDouble());
        } else if (Memory.getByte(digits) == '0') {
            text.appendByte('0');
        } else {
            text.append(token, length);
        }
    }
}
