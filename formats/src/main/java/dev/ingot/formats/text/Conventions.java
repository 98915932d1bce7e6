package dev.ingot.formats.text;

import dev.ingot.formats.file.FileErrors;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import java.util.List;
import java.util.Optional;

/// Settles each column's [Reading]. A file keeps to one decimal mark and one order of day and month, so a column that
/// could be read two ways follows those that cannot.
public final class Conventions {
    private final String file;
    private final char separator;
    private final DatePatterns patterns;
    private final Optional<Character> givenMark;
    private final boolean provesPoint;
    private final boolean provesComma;
    private final boolean provesDayFirst;
    private final boolean provesMonthFirst;

    /// Looks at all of a file's columns.
    ///
    /// @param separator what parts the file's fields, which hints at its decimal mark
    public Conventions(
            String file,
            List<ValueProfile> columns,
            char separator,
            Optional<Character> givenMark,
            DatePatterns patterns) {
        this.file = file;
        this.separator = separator;
        this.patterns = patterns;
        this.givenMark = givenMark;
        provesPoint = columns.stream().anyMatch(column -> proves(column.withPoint, column.withComma));
        provesComma = columns.stream().anyMatch(column -> proves(column.withComma, column.withPoint));
        provesDayFirst = columns.stream().anyMatch(column -> column.dayFirst && !column.monthFirst);
        provesMonthFirst = columns.stream().anyMatch(column -> column.monthFirst && !column.dayFirst);
    }

    private static boolean proves(NumberProfile mark, NumberProfile other) {
        return mark.possible && mark.scale > 0 && !other.possible;
    }

    /// The reading of a column whose type is given.
    public Reading read(String column, ValueProfile profile, DataType type) {
        QueryException doubt = null;
        if (type.isDateTime()
                && profile.dayFirst
                && profile.monthFirst
                && profile.doubtfulDate != null
                && provesDayFirst == provesMonthFirst) {
            doubt = doubt(
                    column,
                    profile.doubtfulDate,
                    "have its day or its month first",
                    "give the option dateFormat, such as 'dd/MM/yyyy' or 'MM/dd/yyyy'");
        } else if (type.isNumeric()
                && profile.doubtfulNumber != null
                && mark(profile).isEmpty()) {
            doubt = doubt(
                    column,
                    profile.doubtfulNumber,
                    "have a fraction or thousands",
                    "give the option decimalSeparator, as '.' or ','");
        }
        boolean dayFirst =
                profile.dayFirst == profile.monthFirst ? patterns.dayFirst().orElse(provesDayFirst) : profile.dayFirst;
        return new Reading(type, (byte) mark(profile).orElse('.').charValue(), dayFirst, patterns, doubt);
    }

    public InferredType typeOf(ValueProfile profile) {
        if (profile.isEmpty() || profile.isText()) {
            return InferredType.TEXT;
        }
        if (profile.booleans) {
            return new InferredType(Primitive.BOOLEAN, null);
        }
        if (profile.isDates()) {
            return new InferredType(profile.hasTime ? Primitive.TIMESTAMP : Primitive.DATE, null);
        }

        NumberProfile numbers = mark(profile).orElse('.') == '.' ? profile.withPoint : profile.withComma;
        return numbers.possible && numbers.hasDigits ? new InferredType(numbers.type(), numbers) : InferredType.TEXT;
    }

    /// Empty if either mark fits and they give different numbers.
    private Optional<Character> mark(ValueProfile profile) {
        NumberProfile point = profile.withPoint;
        NumberProfile comma = profile.withComma;
        if (givenMark.isPresent()) {
            return givenMark;
        }
        if (separator == ',') {
            // A quoted 1,5 may be a list and stays text, but beside it 1,234 is in doubt.
            return profile.doubtfulNumber != null && point.possible && comma.possible && provesComma && !provesPoint
                    ? Optional.empty()
                    : Optional.of('.');
        }
        if (!comma.possible) {
            return Optional.of(point.possible || !provesComma ? '.' : ',');
        }
        if (!point.possible) {
            // Among decimal points, 1,5 is a list. With no decimal comma in sight, 192.168.100.200 is an address.
            return Optional.of(
                    !provesPoint && (provesComma || (separator == ';' && comma.wholeDigits < 10)) ? ',' : '.');
        }
        if (provesPoint != provesComma) {
            return Optional.of(provesPoint ? '.' : ',');
        }
        if (comma.scale > 0) {
            return separator == ';' ? Optional.of(',') : Optional.empty();
        }
        return point.scale > 0 && separator == ';' ? Optional.empty() : Optional.of('.');
    }

    private QueryException doubt(String column, String value, String readings, String hint) {
        String reason = Errors.quote(value) + " in column \"" + column + "\" may " + readings
                + ", and no other value settles it";
        return FileErrors.at(file, FileErrors.damaged(reason).withHint(hint));
    }
}
