package dev.ingot.formats.text;

import dev.ingot.runtime.function.text.Utf8;

/// Narrows [ValueProfile]s by the values that it is shown. For one thread.
public final class Profiler {
    private final Symbols symbols = new Symbols();
    private final NumberText number = new NumberText();
    private final DateText date;
    private final boolean hasPatterns;

    public Profiler(DatePatterns patterns) {
        date = new DateText(patterns);
        hasPatterns = !patterns.formatters().isEmpty();
    }

    /// Adds a value that may be of any type. One of blanks alone says nothing.
    public void add(ValueProfile profile, long text, int length) {
        symbols.open(text, length);
        if (symbols.remaining() > 0) {
            profile.booleans = profile.booleans && (symbols.takeLast("true") || symbols.takeLast("false"));
            addNumber(profile.withPoint, text, length, '.');
            addNumber(profile.withComma, text, length, ',');
            if (profile.doubtfulNumber == null
                    && profile.withPoint.possible
                    && profile.withComma.possible
                    && (profile.withPoint.grouped || profile.withComma.grouped)) {
                profile.doubtfulNumber = Utf8.decode(text, length);
            }
            addDate(profile, text, length);
        }
    }

    /// Adds a value that its file marks as a string, which may still be a date.
    public void addString(ValueProfile profile, long text, int length) {
        profile.booleans = false;
        profile.withPoint.possible = false;
        profile.withComma.possible = false;
        addDate(profile, text, length);
    }

    /// Adds a value that its file marks as a number.
    public void addNumber(ValueProfile profile, long text, int length) {
        profile.seen = true;
        profile.booleans = false;
        profile.dayFirst = false;
        profile.monthFirst = false;
        profile.withComma.possible = false;
        addNumber(profile.withPoint, text, length, '.');
    }

    /// Whether a value alone is a number, a date, a boolean or a code of digits.
    public boolean isTyped(long text, int length) {
        ValueProfile profile = new ValueProfile();
        add(profile, text, length);
        return profile.booleans
                || profile.isDates()
                || profile.withComma.hasDigits
                || (number.read(text, length, (byte) '.') && !number.isSpecial());
    }

    /// Whether `yyyy-MM-dd` means what it usually does.
    public boolean readsPlainDates() {
        return !hasPatterns;
    }

    private void addNumber(NumberProfile profile, long text, int length, char mark) {
        profile.possible = profile.possible && number.read(text, length, (byte) mark) && !number.code;
        if (profile.possible) {
            profile.add(number);
        }
    }

    private void addDate(ValueProfile profile, long text, int length) {
        profile.seen = true;
        boolean isDate = profile.isDates() && date.read(text, length);
        profile.dayFirst &= isDate && date.dayFirst != DateText.NONE;
        profile.monthFirst &= isDate && date.monthFirst != DateText.NONE;
        profile.hasTime |= isDate && date.time != DateText.NONE;
        if (profile.dayFirst
                && profile.monthFirst
                && profile.doubtfulDate == null
                && date.dayFirst != date.monthFirst) {
            profile.doubtfulDate = Utf8.decode(text, length);
        }
    }
}
