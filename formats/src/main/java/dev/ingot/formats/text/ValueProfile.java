package dev.ingot.formats.text;

import org.jspecify.annotations.Nullable;

/// The ways in which all the values of a column so far can be read. When none is left, the column is text.
public final class ValueProfile {

    final NumberProfile withPoint = new NumberProfile();
    final NumberProfile withComma = new NumberProfile();
    boolean seen;
    boolean booleans = true;
    boolean dayFirst = true;
    boolean monthFirst = true;
    boolean hasTime;
    /// A number that the two decimal marks read differently, and a date that the two orders do.
    @Nullable
    String doubtfulNumber;

    @Nullable
    String doubtfulDate;

    public boolean isEmpty() {
        return !seen;
    }

    public boolean isBooleans() {
        return seen && booleans;
    }

    public boolean hasTime() {
        return hasTime;
    }

    public boolean isText() {
        return !booleans && !isNumbers() && !isDates();
    }

    /// Whether a date as `yyyy-MM-dd` would leave the profile as it is.
    public boolean takesPlainDates() {
        return !booleans && !isNumbers() && isDates();
    }

    /// Whether an integer of up to 15 digits, with no leading zero, would leave the profile as it is.
    public boolean takesPlainIntegers() {
        return !isDates() && (withPoint.possible ? withPoint.hasDigits : withComma.possible && withComma.hasDigits);
    }

    /// The mark with which such an integer may go on to [#plainScale()] more digits, up to 17 in all.
    public byte plainMark() {
        return (byte) (withPoint.possible ? '.' : ',');
    }

    public int plainScale() {
        return withPoint.possible == withComma.possible ? 0 : (withPoint.possible ? withPoint : withComma).scale;
    }

    public void merge(ValueProfile other) {
        withPoint.merge(other.withPoint);
        withComma.merge(other.withComma);
        seen |= other.seen;
        booleans &= other.booleans;
        dayFirst &= other.dayFirst;
        monthFirst &= other.monthFirst;
        hasTime |= other.hasTime;
        doubtfulNumber = doubtfulNumber == null ? other.doubtfulNumber : doubtfulNumber;
        doubtfulDate = doubtfulDate == null ? other.doubtfulDate : doubtfulDate;
    }

    boolean isNumbers() {
        return withPoint.possible || withComma.possible;
    }

    boolean isDates() {
        return dayFirst || monthFirst;
    }
}
