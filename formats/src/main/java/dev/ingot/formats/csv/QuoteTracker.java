package dev.ingot.formats.csv;

import dev.ingot.runtime.kernel.ByteMasks;
import dev.ingot.runtime.memory.Memory;

/// Finds which bytes lie within quotes, a block of 64 at a time.
///
/// A quote opens a field only at its start, perhaps after spaces. Any other, as in `5" disk`, is plain text.
final class QuoteTracker {
    static final int NOWHERE = Integer.MAX_VALUE;

    private final Dialect dialect;
    private long text;
    private int start;
    /// All ones if the next block starts within quotes.
    private long within;
    private long afterClosing;
    private long afterEscape;

    /// Where the latest quoted field starts.
    int opened;
    /// The first place where a field goes on after its closing quote, or [#NOWHERE].
    int stray;
    boolean sawEscapes;
    boolean sawPadding;

    QuoteTracker(Dialect dialect) {
        this.dialect = dialect;
    }

    void reset(long address, int first) {
        text = address;
        start = first;
        within = 0;
        afterClosing = 0;
        afterEscape = 0;
        stray = NOWHERE;
        sawEscapes = false;
        sawPadding = false;
    }

    /// Whether a block without quotes needs no call of [#enclosed].
    boolean isIdle() {
        return (within | afterClosing) == 0;
    }

    /// The bytes within quotes of the block at `at`, which follows the block before.
    long enclosed(int at, long allQuotes, long delimiters) {
        long quotes = dialect.escape() == dialect.quote() ? allQuotes : allQuotes & ~escaped(at, allQuotes, delimiters);
        long inside;
        while (true) {
            inside = ByteMasks.enclosed(quotes) ^ within;
            long plain = firstPlainQuote(at, quotes & inside & ~((delimiters | quotes) << 1 | afterClosing));
            if (plain == 0) {
                break;
            }
            quotes ^= plain;
        }
        long closing = quotes & ~inside;
        long following = closing << 1 | afterClosing;
        sawEscapes |= (following & quotes) != 0;
        for (long odd = following & ~(delimiters | quotes); odd != 0; odd &= odd - 1) {
            checkPadding(at + Long.numberOfTrailingZeros(odd));
        }
        long opening = quotes & inside & ~following;
        opened = opening == 0 ? opened : at + Long.SIZE - 1 - Long.numberOfLeadingZeros(opening);
        within = inside >> 63;
        afterClosing = closing >>> 63;
        return inside;
    }

    /// The first of some opening quotes that is not at its field's start, as a bit, or 0.
    private long firstPlainQuote(int at, long candidates) {
        for (long rest = candidates; rest != 0; rest &= rest - 1) {
            int position = at + Long.numberOfTrailingZeros(rest);
            if (!startsField(position)) {
                return Long.lowestOneBit(rest);
            }
        }
        return 0;
    }

    private boolean startsField(int position) {
        int before = position - 1;
        while (before >= start && isPadding(before)) {
            before--;
        }
        boolean starts = before < start || isDelimiter(before);
        sawPadding |= starts && before < position - 1;
        return starts;
    }

    private void checkPadding(int position) {
        int after = position;
        while (isPadding(after)) {
            after++;
        }
        sawPadding = true;
        stray = isDelimiter(after) ? stray : Math.min(stray, position);
    }

    /// The bytes that follow an escape character. It is one only within quotes, so this follows them one by one.
    private long escaped(int at, long quotes, long delimiters) {
        long escapes = ByteMasks.equal(text + at, dialect.escape());
        long escaped = afterEscape;
        boolean inside = within != 0;
        afterEscape = 0;
        for (long rest = escapes == 0 ? 0 : escapes | quotes; rest != 0; rest &= rest - 1) {
            long bit = Long.lowestOneBit(rest) & ~escaped;
            if ((bit & quotes) != 0) {
                inside = !inside && ((bit & delimiters << 1) != 0 || startsField(at + Long.numberOfTrailingZeros(bit)));
            } else if (bit != 0 && inside) {
                escaped |= bit << 1;
                afterEscape = bit >>> 63;
                sawEscapes = true;
            }
        }
        return escaped;
    }

    private boolean isPadding(int position) {
        return Memory.getByte(text + position) == ' ' && dialect.separator() != ' ';
    }

    private boolean isDelimiter(int position) {
        byte symbol = Memory.getByte(text + position);
        return symbol == dialect.separator() || symbol == '\n' || symbol == '\r';
    }
}
