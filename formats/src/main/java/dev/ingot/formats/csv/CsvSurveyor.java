package dev.ingot.formats.csv;

import dev.ingot.formats.text.NumberProfile;
import dev.ingot.formats.text.PlainValues;
import dev.ingot.formats.text.Profiler;
import dev.ingot.formats.text.Surveyor;
import dev.ingot.formats.text.ValueProfile;
import dev.ingot.formats.text.Window;
import dev.ingot.runtime.function.time.PlainDates;
import dev.ingot.runtime.kernel.ByteMasks;
import dev.ingot.runtime.memory.Allocator;
import dev.ingot.runtime.memory.Memory;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Checks the records of a chunk, and profiles each column's values.
///
/// Nearly every value is like those before it. A bitmap of the chunk's digits shows that in a few instructions, and
/// only the other values reach the [Profiler].
final class CsvSurveyor implements Surveyor<List<ValueProfile>> {

    private final Layout layout;
    private final byte quote;
    private final boolean profiles;
    private final Allocator allocator;
    private final CsvIndex index;
    private final Field field;
    private final Profiler profiler;
    private long digits;
    private long digitsCapacity;

    CsvSurveyor(Layout layout, CsvOptions options, Allocator allocator) {
        this.layout = layout;
        this.quote = layout.dialect().quote();
        this.profiles = options.infersTypes() || options.schema().isPresent();
        this.allocator = allocator;
        this.index = new CsvIndex(layout.dialect(), layout.width(), allocator);
        this.field = new Field(index, layout.dialect());
        this.profiler = new Profiler(options.patterns());
    }

    @Override
    public int guessStart(Window window, int from) {
        int start = from;
        while (start < window.length() && !CsvIndex.isBreak(window.get(start - 1))) {
            start++;
        }
        return start;
    }

    @Override
    public @Nullable Surveyed<List<ValueProfile>> survey(Window window, int start, int limit) {
        if (!index.build(window, start, limit)) {
            return null;
        }
        markDigits(start, index.end());
        List<ValueProfile> columns =
                Stream.generate(ValueProfile::new).limit(layout.width()).toList();
        for (int column = 0; column < columns.size(); column++) {
            profile(columns.get(column), column, index.rows());
        }
        return new Surveyed<>(index.end(), index.rows(), columns);
    }

    private void markDigits(int start, int end) {
        long bytes = end / Byte.SIZE + 3L * Long.BYTES;
        if (bytes > digitsCapacity) {
            digitsCapacity = 2 * bytes;
            digits = digits == 0 ? allocator.allocate(digitsCapacity) : allocator.reallocate(digits, digitsCapacity);
        }
        int first = start & -ByteMasks.BLOCK;
        ByteMasks.markDigits(index.text() + first, Math.ceilDiv(end - first, ByteMasks.BLOCK), digits + (first >>> 3));
    }

    private void profile(ValueProfile profile, int column, int rows) {
        for (int row = 0; row < rows && !profile.isText() && (profiles || profile.isEmpty()); row++) {
            row = skipPlain(profile, column, row, rows);
            if (row < rows) {
                field.moveTo(row, column);
                if (!field.isNullText()) {
                    profiler.add(profile, field.address, field.length);
                }
            }
        }
    }

    /// The first row from `from` on whose value may change the profile, or `rows`.
    private int skipPlain(ValueProfile profile, int column, int from, int rows) {
        if (profile.takesPlainIntegers()) {
            return skipNumbers(from, rows, column, profile.plainMark(), profile.plainScale());
        }
        if (profile.takesPlainDates() && profiler.readsPlainDates()) {
            return profile.hasTime() ? skipTimestamps(from, rows, column) : skipDates(from, rows, column);
        }
        return profile.isBooleans() ? skipBooleans(from, rows, column) : from;
    }

    /// Passes over empty fields, and plain numbers with at most `scale` digits after `mark`.
    private int skipNumbers(int from, int rows, int column, byte mark, long scale) {
        long text = index.text();
        long bitmap = digits;
        long entries = index.rowEntry(0);
        long ends = index.ends(column);
        for (int row = from; row < rows; row++) {
            long bounds = CsvIndex.unquoted(CsvIndex.bounds(entries, ends, row), text, quote);
            long first = (int) bounds + 1L;
            long minus = Memory.getByte(text + first) == '-' ? 1 : 0;
            long start = first + minus;
            long length = (bounds >>> Integer.SIZE) - start;
            long others = ~(Memory.getLong(bitmap + (start >>> 3)) >>> (start & 7));
            long whole = Long.numberOfTrailingZeros(others);

            // Negative if a zero leads and does not stand alone. A branch on the digit would be mispredicted.
            long leadingZero = ((Memory.getByte(text + start) ^ '0') - 1) & (1 - whole);
            if (leadingZero < 0 || whole > PlainValues.EXACT_DIGITS || whole < minus) {
                return row;
            }
            long fraction = length - whole - 1;
            if (whole != length
                    && (Long.numberOfTrailingZeros(others & (others - 1)) != length
                            || whole == 0
                            || fraction == 0
                            || fraction > scale
                            || length > NumberProfile.DOUBLE_DIGITS + 1
                            || Memory.getByte(text + start + whole) != mark)) {
                return row;
            }
        }
        return rows;
    }

    private int skipDates(int from, int rows, int column) {
        long text = index.text();
        long entries = index.rowEntry(0);
        long ends = index.ends(column);
        for (int row = from; row < rows; row++) {
            long bounds = CsvIndex.unquoted(CsvIndex.bounds(entries, ends, row), text, quote);
            int length = CsvIndex.length(bounds);
            if (length != 0
                    && (length != PlainDates.DATE_LENGTH
                            || PlainDates.read(text + 1 + (int) bounds) == PlainDates.DECLINED)) {
                return row;
            }
        }
        return rows;
    }

    private int skipTimestamps(int from, int rows, int column) {
        for (int row = from; row < rows; row++) {
            long bounds =
                    CsvIndex.unquoted(CsvIndex.bounds(index.rowEntry(0), index.ends(column), row), index.text(), quote);
            if (PlainDates.timestamp(index.text() + 1 + (int) bounds, CsvIndex.length(bounds)) == PlainDates.DECLINED) {
                return row;
            }
        }
        return rows;
    }

    private int skipBooleans(int from, int rows, int column) {
        for (int row = from; row < rows; row++) {
            long bounds =
                    CsvIndex.unquoted(CsvIndex.bounds(index.rowEntry(0), index.ends(column), row), index.text(), quote);
            if (!PlainValues.isBoolean(index.text() + 1 + (int) bounds, CsvIndex.length(bounds))) {
                return row;
            }
        }
        return rows;
    }
}
