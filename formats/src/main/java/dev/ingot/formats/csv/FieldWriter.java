package dev.ingot.formats.csv;

import static dev.ingot.runtime.kernel.ByteMasks.EACH_BYTE;
import static dev.ingot.runtime.kernel.ByteMasks.HIGH_BITS;

import dev.ingot.formats.file.OutputBuffer;
import dev.ingot.runtime.function.text.Utf8;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/// Writes text as CSV fields, in quotes wherever a reader could take it for something else. For one thread.
final class FieldWriter {
    /// What a reader may take for the separator when it is not told.
    static final String USUAL_SEPARATORS = ",;\t|";

    private final CsvWriters options;
    private final Arena arena;
    private final long separators;
    private final byte[] nullValue;
    private final boolean lone;

    /// @param lone whether the file has one column, and so shows no separator that would rule out the others
    FieldWriter(CsvWriters options, boolean lone, Arena arena) {
        this.options = options;
        this.arena = arena;
        this.separators = options.separator() * EACH_BYTE;
        this.nullValue = options.nullValue().getBytes(StandardCharsets.UTF_8);
        this.lone = lone;
    }

    /// Text from the data, which a spreadsheet must not run.
    void writeString(long text, int length, OutputBuffer out) {
        boolean formula = length > 1
                && Formulas.mayStartWith(Memory.getByte(text))
                && options.escapesFormulas()
                && Formulas.isFormula(Utf8.decode(text, length));
        if (formula) {
            options.formulas().increment();
            write("'" + Utf8.decode(text, length), out);
        } else {
            write(text, length, out);
        }
    }

    void write(String text, OutputBuffer out) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        write(arena.copyOf(bytes), bytes.length, out);
    }

    /// Copies the text while looking for what needs quotes, and starts again if it finds any.
    void write(long text, int length, OutputBuffer out) {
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
            writeQuoted(text, length, out);
        } else {
            out.advanceTo(target + length);
        }
    }

    private boolean isDoubtful(long text, int length) {
        byte[] bytes = Memory.getBytes(text, length);
        boolean doubtful = Arrays.equals(bytes, nullValue);
        for (int i = 0; lone && i < length; i++) {
            doubtful |= USUAL_SEPARATORS.indexOf(bytes[i]) >= 0;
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

    void writeQuoted(long text, int length, OutputBuffer out) {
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
}
