package dev.ingot.formats.csv;

import dev.ingot.formats.text.Malformed;
import dev.ingot.formats.text.Window;
import dev.ingot.runtime.kernel.ByteMasks;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;

/// Where the fields and rows of a chunk lie. For one thread.
///
/// ```
/// text    a , b c LF d , LF
/// ends   -1 1     4    6 7     the place of each separator or line break outside quotes, behind that before the text
/// rows    0       2            for each row, the entry of `ends` just before its first field
/// ```
final class CsvIndex {
    /// A width that takes every line as it is, even an empty one.
    static final int ANY_WIDTH = 0;

    static final String STRAY_QUOTE = "a field goes on after its closing quote";

    private static final int FIRST_CAPACITY = 1 << 13;
    private static final int UNROLLED = 12;
    /// The blocks that are classified at a time.
    private static final int STRIDE = 32;

    private final Dialect dialect;
    private final int width;
    private final Allocator allocator;
    private final QuoteTracker quotes;
    private final long masks;
    private long text;
    private int fields;
    private int lines;
    private long ends;
    private long rows;
    private int capacity;
    private int rowCount;
    private int end;

    CsvIndex(Dialect dialect, int width, Allocator allocator) {
        this.dialect = dialect;
        this.width = width;
        this.allocator = allocator;
        this.masks = allocator.allocate((long) STRIDE * ByteMasks.MASKS_BYTES);
        this.quotes = new QuoteTracker(dialect);
    }

    /// Indexes the records that start from `start` up to `limit`, and says whether the window holds them whole.
    boolean build(Window window, int start, int limit) {
        text = window.address();
        int length = window.length();
        if (window.endsFile() && length > start && !isBreak(window.get(length - 1))) {
            Memory.putByte(text + length++, (byte) '\n');
        }
        int breaks = findDelimiters(start, limit, length);
        end = Math.min(collectRows(breaks, limit), window.length());
        if (end < limit && window.endsFile()) {
            requireNoStray(length);
            throw new Malformed(
                    quotes.opened,
                    "a quote is never closed",
                    "if quotes are plain text in this file, give the option quote ''");
        }
        return end >= limit;
    }

    Dialect dialect() {
        return dialect;
    }

    int rows() {
        return rowCount;
    }

    /// Where the record after the last starts.
    int end() {
        return end;
    }

    long text() {
        return text;
    }

    QuoteTracker quotes() {
        return quotes;
    }

    /// The address of two entries of `ends`: the place before a field, and the place after it.
    long bounds(int row, int column) {
        return ends + 4L * (Memory.getInt(rows + 4L * row) + column);
    }

    /// Where a field starts in the text. The one after a row's last starts just past the line break.
    int start(int row, int column) {
        return Memory.getInt(bounds(row, column)) + 1;
    }

    /// The address of a row's entry in `rows`.
    long rowEntry(int row) {
        return rows + 4L * row;
    }

    /// The address of `ends`, moved on by a column.
    long ends(int column) {
        return ends + 4L * column;
    }

    /// For loops that keep both addresses in registers: the place before a field, and above it the place after.
    static long bounds(long rowEntries, long columnEnds, int row) {
        return Memory.getLong(columnEnds + 4L * Memory.getInt(rowEntries + 4L * row));
    }

    /// The same without the first and the last byte, if the first is a quote.
    static long unquoted(long bounds, long text, byte quote) {
        int before = (int) bounds;
        return Memory.getByte(text + before + 1) != quote
                ? bounds
                : ((bounds >>> Integer.SIZE) - 1) << Integer.SIZE | (before + 1);
    }

    static int length(long bounds) {
        return (int) (bounds >>> Integer.SIZE) - (int) bounds - 1;
    }

    /// The fields of a row of an index of [#ANY_WIDTH].
    int fields(int row) {
        return Memory.getInt(rows + 4L * (row + 1)) - Memory.getInt(rows + 4L * row);
    }

    /// Fills `ends`, and `rows` from its second place on with the entry of each line break. Gives their number.
    private int findDelimiters(int start, int limit, int length) {
        quotes.reset(text, start);
        fields = 1;
        lines = 0;
        reserve();
        Memory.putInt(ends, start - 1);
        for (int at = start;
                at < length && Memory.getInt(ends + 4L * lastBreak()) < limit - 1;
                at += STRIDE * ByteMasks.BLOCK) {
            int blocks = Math.min(STRIDE, Math.ceilDiv(length - at, ByteMasks.BLOCK));
            ByteMasks.classify(text + at, blocks, dialect.separator(), dialect.quote(), masks);
            reserve();
            dropQuoted(at, blocks);
            flatten(at, blocks);
        }
        return lines;
    }

    private int lastBreak() {
        return lines == 0 ? 0 : Memory.getInt(rows + 4L * lines);
    }

    /// Takes what is within quotes out of the masks, and leaves the line breaks alone in the second.
    private void dropQuoted(int start, int blocks) {
        for (int block = nextQuoted(0, blocks); block < blocks; block = nextQuoted(block + 1, blocks)) {
            long mask = masks + (long) block * ByteMasks.MASKS_BYTES;
            long delimiters = Memory.getLong(mask + ByteMasks.SEPARATORS);
            long quotesAndBreaks = Memory.getLong(mask + ByteMasks.QUOTES);
            long found = dialect.quote() == Dialect.NONE ? 0 : quotesAndBreaks & ~delimiters;

            delimiters &= ~quotes.enclosed(start + block * ByteMasks.BLOCK, found, delimiters);
            Memory.putLong(mask + ByteMasks.SEPARATORS, delimiters);
            Memory.putLong(mask + ByteMasks.QUOTES, quotesAndBreaks & delimiters);
        }
    }

    private int nextQuoted(int from, int blocks) {
        if (!quotes.isIdle()) {
            return from;
        }
        long first = masks;
        for (int block = from; block < blocks; block++) {
            long mask = first + (long) block * ByteMasks.MASKS_BYTES;
            if ((Memory.getLong(mask + ByteMasks.QUOTES) & ~Memory.getLong(mask + ByteMasks.SEPARATORS)) != 0) {
                return block;
            }
        }
        return blocks;
    }

    /// Calls nothing, so that all it needs stays in registers.
    private void flatten(int start, int blocks) {
        long first = masks;
        long entries = ends;
        long line = rows + 4L * (lines + 1);
        int field = fields;
        for (int block = 0; block < blocks; block++) {
            long mask = first + (long) block * ByteMasks.MASKS_BYTES;
            long delimiters = Memory.getLong(mask + ByteMasks.SEPARATORS);
            long breaks = Memory.getLong(mask + ByteMasks.QUOTES);

            putPositions(entries + 4L * field, start + block * ByteMasks.BLOCK, delimiters);
            putBreaks(line, field, delimiters, breaks);
            line += 4L * Long.bitCount(breaks);
            field += Long.bitCount(delimiters);
        }
        fields = field;
        lines = (int) ((line - rows) >>> 2) - 1;
    }

    /// Writes more positions than there are, which costs less than the mispredicted end of an exact loop.
    private static void putPositions(long target, int at, long bits) {
        long rest = putSome(target, at, bits);
        for (long next = target + 4L * UNROLLED; rest != 0; next += 4L * UNROLLED) {
            rest = putSome(next, at, rest);
        }
    }

    private static long putSome(long target, int at, long bits) {
        long rest = bits;
        for (int i = 0; i < UNROLLED; i++) {
            Memory.putInt(target + 4L * i, at + Long.numberOfTrailingZeros(rest));
            rest &= rest - 1;
        }
        return rest;
    }

    private static void putBreaks(long target, int field, long delimiters, long breaks) {
        long rest = putTwoBreaks(target, field, delimiters, breaks);
        for (long next = target + 8; rest != 0; next += 8) {
            rest = putTwoBreaks(next, field, delimiters, rest);
        }
    }

    private static long putTwoBreaks(long target, int field, long delimiters, long breaks) {
        long second = breaks & (breaks - 1);
        Memory.putInt(target, field + Long.bitCount(delimiters & (breaks - 1) & ~breaks));
        Memory.putInt(target + 4, field + Long.bitCount(delimiters & (second - 1) & ~second));
        return second & (second - 1);
    }

    private void reserve() {
        if (fields + (STRIDE + 1) * ByteMasks.BLOCK > capacity) {
            grow();
        }
    }

    private void grow() {
        int larger = Math.max(FIRST_CAPACITY, 2 * capacity);
        ends = capacity == 0 ? allocator.allocate(4L * larger) : allocator.reallocate(ends, 4L * larger);
        rows = capacity == 0 ? allocator.allocate(4L * larger) : allocator.reallocate(rows, 4L * larger);
        capacity = larger;
    }

    /// Turns the list of line breaks into that of rows, in place, and gives the end of the last record.
    private int collectRows(int breaks, int limit) {
        boolean plain = dialect.comment() == Dialect.NONE;
        int stray = quotes.stray;
        int count = 0;
        int before = 0;
        int start = Memory.getInt(ends) + 1;
        for (int line = 1; line <= breaks && start < limit; line++) {
            int last = Memory.getInt(rows + 4L * line);
            int stop = Memory.getInt(ends + 4L * last);
            if ((last - before == width && stop - start >= width && stop < stray && plain)
                    || isRow(before, last, start, stop)) {
                Memory.putInt(rows + 4L * count++, before);
            }
            before = last;
            start = stop + 1;
        }
        Memory.putInt(rows + 4L * count, before);
        rowCount = count;
        return start;
    }

    /// Judges a record that is empty, a comment or not as wide as the others.
    private boolean isRow(int before, int last, int start, int stop) {
        requireNoStray(stop);
        if (width == ANY_WIDTH) {
            return true;
        }
        if (start == stop) {
            // In a file of one column, that is how a NULL looks.
            return width == 1
                    && !(start > 0 && Memory.getByte(text + start - 1) == '\r' && Memory.getByte(text + stop) == '\n');
        }
        int count = last - before;
        if (Memory.getByte(text + start) == dialect.comment()) {
            return false;
        }
        if (isBlank(start, stop)) {
            return count >= width && (dialect.keepsEmptyRows() || width == 1);
        }
        if (count < width || !isBlank(Memory.getInt(ends + 4L * (before + width)), stop)) {
            throw new Malformed(
                    start,
                    "it has " + count + (count == 1 ? " field" : " fields") + " where " + width
                            + (width == 1 ? " is" : " are") + " expected",
                    "if the file is sound, say how it is laid out with the options sep, quote, escape, skipRows or comment");
        }
        return true;
    }

    private void requireNoStray(int stop) {
        if (quotes.stray <= stop) {
            throw new Malformed(
                    quotes.stray,
                    STRAY_QUOTE,
                    "if a backslash escapes quotes in this file, give the option escape '\\\\'; if they are plain text, quote ''");
        }
    }

    private boolean isBlank(int start, int stop) {
        for (int position = start; position < stop; position++) {
            byte symbol = Memory.getByte(text + position);
            if (symbol != dialect.separator() && symbol != ' ') {
                return false;
            }
        }
        return true;
    }

    static boolean isBreak(byte symbol) {
        return symbol == '\n' || symbol == '\r';
    }
}
