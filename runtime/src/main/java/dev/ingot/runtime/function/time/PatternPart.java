package dev.ingot.runtime.function.time;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.Errors;
import java.time.chrono.IsoChronology;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/// A run of one letter in a date and time pattern, or text that stands for itself.
///
/// @param letter [#LITERAL] for text, or `[` or `]` around an optional section
record PatternPart(char letter, int count, String text) {
    static final char LITERAL = '\'';

    private static final SqlState INVALID = new SqlState("22007");
    private static final SqlState RETIRED = new SqlState("42K0B");

    /// @throws QueryException for what Java's patterns allow and Spark's do not
    static List<PatternPart> split(String pattern, boolean forParsing) {
        List<PatternPart> parts = new ArrayList<>();
        for (int start = 0, end; start < pattern.length(); start = end) {
            char first = pattern.charAt(start);
            end = start + 1;
            if (first == LITERAL) {
                end = closingQuote(pattern, end) + 1;
                parts.add(literal(
                        end == start + 2
                                ? "'"
                                : pattern.substring(start + 1, end - 1).replace("''", "'")));
            } else if (first < 128 && Character.isLetter(first)) {
                while (end < pattern.length() && pattern.charAt(end) == first) {
                    end++;
                }
                parts.add(new PatternPart(first, end - start, pattern.substring(start, end))
                        .checked(pattern, forParsing));
            } else if ("[]{}#".indexOf(first) >= 0) {
                parts.add(new PatternPart(first, 1, String.valueOf(first)));
            } else {
                end = pattern.offsetByCodePoints(start, 1);
                parts.add(literal(pattern.substring(start, end)));
            }
        }
        return parts;
    }

    static QueryException invalid(String pattern) {
        return new QueryException(INVALID, Errors.quote(pattern) + " is not a valid date and time pattern");
    }

    private static PatternPart literal(String text) {
        return new PatternPart(LITERAL, 1, text);
    }

    private static int closingQuote(String pattern, int from) {
        int quote = pattern.indexOf(LITERAL, from);
        while (quote >= 0 && pattern.startsWith("''", quote)) {
            quote = pattern.indexOf(LITERAL, quote + 2);
        }
        if (quote < 0) {
            throw invalid(pattern);
        }
        return quote;
    }

    private PatternPart checked(String pattern, boolean forParsing) {
        if (isOneOf("YWwu")
                || (forParsing && isOneOf("EF"))
                || (isOneOf("GMLE") && count > 4)
                || (letter == 'y' && count > 6)) {
            throw new QueryException(
                            RETIRED, "the pattern " + Errors.quote(pattern) + " cannot have " + Errors.quote(text))
                    .withHint("a date is written 'yyyy-MM-dd'; extract gives the fields that count weeks");
        }
        if (isOneOf("ecABnNp") || (isOneOf("Qq") && (forParsing || count > 4))) {
            throw invalid(pattern);
        }
        return this;
    }

    boolean isOneOf(String letters) {
        return letters.indexOf(letter) >= 0;
    }

    /// The JDK's formatter for the parts. Without an era, `y` is the year that can be negative. A fraction that is read
    /// may be shorter than its pattern.
    static DateTimeFormatter formatter(String pattern, List<PatternPart> parts, boolean forParsing) {
        boolean hasEra = parts.stream().anyMatch(part -> part.letter == 'G');
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
        try {
            for (PatternPart part : parts) {
                if (part.letter == LITERAL) {
                    builder.appendLiteral(part.text);
                } else if (part.letter == 'S' && forParsing) {
                    builder.appendFraction(ChronoField.NANO_OF_SECOND, 1, part.count, false);
                } else {
                    builder.appendPattern(hasEra ? part.text : part.text.replace('y', 'u'));
                }
            }
        } catch (IllegalArgumentException | IllegalStateException malformed) {
            throw invalid(pattern);
        }
        return builder.toFormatter(Locale.US)
                .withChronology(IsoChronology.INSTANCE)
                .withResolverStyle(ResolverStyle.STRICT);
    }
}
