package dev.ingot.runtime.function.text;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.exec.Cancellation;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.memory.Memory;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/// A compiled regular expression with the text that it is being matched against. Text beyond ASCII is decoded into a
/// buffer that is reused, and matches are given as offsets of its bytes, so a row makes no object. For one thread.
///
/// A [Backtracker] does the work where it can, and otherwise Java's matcher.
public final class Matching implements CharSequence {
    private static final int READS_PER_POLL = 1 << 16;

    /// A pattern that changes from row to row would never repay being compiled a second time.
    static final int TEXTS_BEFORE_COMPILING = 256;

    private final Matcher matcher;
    private char[] characters = {};

    /// Where each decoded character starts among the bytes.
    private int[] offsets = {};

    /// Text that every match contains.
    private final byte[] required;

    private @Nullable Backtracker backtracker;

    /// The backtracker, while it has the current text in hand.
    private @Nullable Backtracker active;

    /// Where the backtracker looks for the next match.
    private int next;

    private long texts;
    private long text;
    private boolean hopeless;
    private int count;
    private int reads;
    private boolean ascii;

    /// @throws QueryException if the pattern is malformed
    public Matching(String pattern) {
        try {
            matcher = Pattern.compile(pattern).matcher(this);
            required = RequiredText.of(pattern).getBytes(StandardCharsets.US_ASCII);
        } catch (PatternSyntaxException malformed) {
            throw Errors.invalidArgument(
                    Errors.quote(pattern) + " is not a regular expression: " + malformed.getDescription());
        }
    }

    /// Starts again, on another text.
    Matching on(long text, int length) {
        if (++texts == TEXTS_BEFORE_COMPILING) {
            backtracker = Backtracker.of(matcher.pattern().pattern()).orElse(null);
        }
        hopeless = !holdsRequired(text, length);
        if (hopeless) {
            count = 0;
            return this;
        }
        this.text = text;
        ascii = Utf8.isAscii(text, length);
        count = ascii ? length : decode(text, length);
        active = ascii && backtracker != null && backtracker.start(text, length) ? backtracker : null;
        next = 0;
        if (active == null) {
            matcher.reset();
        }
        return this;
    }

    private boolean holdsRequired(long text, int length) {
        if (required.length == 0) {
            return true;
        }
        int starts = length - required.length + 1;
        for (int start = 0; (start = Search.indexOfByte(text, starts, required[0], start)) >= 0; start++) {
            int same = 0;
            while (same < required.length && Memory.getByte(text + start + same) == required[same]) {
                same++;
            }
            if (same == required.length) {
                return true;
            }
            Cancellation.pollIfLong(same);
        }
        return false;
    }

    private int decode(long text, int length) {
        if (characters.length <= length) {
            characters = new char[length + 1];
            offsets = new int[length + 1];
        }
        int decoded = 0;
        for (int start = 0, end; start < length; start = end) {
            end = Utf8.next(text, length, start);
            offsets[decoded] = start;
            offsets[decoded + 1] = end;
            decoded += Character.toChars(Utf8.codePoint(text, start, end), characters, decoded);
        }
        offsets[decoded] = length;
        return decoded;
    }

    /// Ignores what comes before a character, which Java counts in UTF-16.
    void skip(int characters) {
        active = null;
        matcher.region(characters, count);
    }

    boolean find() {
        try {
            return !hopeless && (active == null ? matcher.find() : findWith(active));
        } catch (StackOverflowError tooDeep) {
            // Java's matcher recurses once for each repetition of a group.
            throw new QueryException(
                    SqlState.LIMIT_EXCEEDED,
                    "the text is too long for the pattern "
                            + Errors.quote(matcher.pattern().pattern()));
        }
    }

    private boolean findWith(Backtracker quick) {
        Backtracker.Verdict verdict = quick.find(next);
        if (verdict == Backtracker.Verdict.UNDECIDED) {
            active = null;
            return matcher.find(next);
        }
        if (verdict == Backtracker.Verdict.FOUND) {
            next = Math.max(quick.end(0), quick.start(0) + 1);
        }
        return verdict == Backtracker.Verdict.FOUND;
    }

    int groups() {
        return matcher.groupCount();
    }

    /// The number of a named group, or -1.
    int group(String name) {
        return matcher.namedGroups().getOrDefault(name, -1);
    }

    /// Where a group of the latest match starts among the bytes. One that took no part is empty.
    int start(int group) {
        if (group < 0 || group > groups()) {
            throw Errors.invalidArgument("the pattern has no group " + group);
        }
        return offset(active == null ? matcher.start(group) : active.start(group));
    }

    int end(int group) {
        return offset(active == null ? matcher.end(group) : active.end(group));
    }

    int firstCharacter() {
        return active == null ? matcher.start() : active.start(0);
    }

    private int offset(int character) {
        return character < 0 ? 0 : ascii ? character : offsets[character];
    }

    @Override
    public int length() {
        return count;
    }

    @Override
    public char charAt(int index) {
        // Backtracking can take for ever, and this is all that the matcher calls meanwhile.
        if (++reads % READS_PER_POLL == 0) {
            Cancellation.poll();
        }
        Objects.checkIndex(index, count);
        return ascii ? (char) Memory.getByte(text + index) : characters[index];
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return toString().substring(start, end);
    }

    @Override
    public String toString() {
        return ascii ? Utf8.decode(text, count) : new String(characters, 0, count);
    }
}
