package dev.ingot.formats.csv;

import dev.ingot.formats.file.FileContext;
import dev.ingot.formats.file.FileOptions;
import dev.ingot.formats.text.DatePatterns;
import dev.ingot.formats.text.TextFiles;
import dev.ingot.runtime.type.Column;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// What the user has said about CSV files. What is empty is worked out from each file.
record CsvOptions(
        Optional<Byte> separator,
        Optional<Byte> quote,
        Optional<Byte> escape,
        byte comment,
        Optional<Boolean> trimsLeft,
        boolean trimsRight,
        String nullValue,
        boolean keepsEmptyRows,
        Optional<Boolean> header,
        Optional<Integer> skipRows,
        Optional<Character> decimalMark,
        DatePatterns patterns,
        Charset encoding,
        boolean infersTypes,
        Optional<List<Column>> schema) {

    static CsvOptions of(FileOptions options, FileContext context) {
        CsvOptions csv = new CsvOptions(
                separator(options),
                symbol(options, "quote"),
                symbol(options, "escape"),
                symbol(options, "comment").orElse(Dialect.NONE),
                options.flag("ignoreLeadingWhiteSpace"),
                options.flag("ignoreTrailingWhiteSpace").orElse(false),
                options.text("nullValue").orElse(""),
                options.flag("keepEmptyRows").orElse(false),
                options.flag("header"),
                options.count("skipRows"),
                options.choice("decimalSeparator", ".", ",").map(mark -> mark.charAt(0)),
                DatePatterns.of(options),
                TextFiles.encoding(options),
                options.flag("inferSchema").orElse(true),
                options.text("schema").map(context.schemas()));
        TextFiles.takeSparkOptions(options);
        options.refuseRest("reading CSV");
        return csv;
    }

    static Optional<Byte> separator(FileOptions options) {
        return options.text("sep", "delimiter").map(text -> {
            if (text.isEmpty() || text.equals("\"")) {
                throw FileOptions.invalid("sep", text, "a character that can part fields");
            }
            return symbol("sep", text.equals("\\t") ? "\t" : text);
        });
    }

    static Optional<Byte> symbol(FileOptions options, String name) {
        return options.text(name).map(text -> text.isEmpty() || text.equals("\0") ? Dialect.NONE : symbol(name, text));
    }

    private static byte symbol(String name, String text) {
        if (!text.matches("[\\x01-\\x7F&&[^\\r\\n]]")) {
            throw FileOptions.invalid(name, text, "one ASCII character other than a line break");
        }
        return (byte) text.charAt(0);
    }

    Dialect dialect(byte foundSeparator, byte foundQuote, byte foundEscape, boolean padded) {
        if (foundSeparator == foundQuote) {
            throw FileOptions.invalid("quote", Character.toString(foundQuote), "another character than the separator");
        }
        return new Dialect(
                foundSeparator,
                foundQuote,
                foundEscape == Dialect.NONE ? foundQuote : foundEscape,
                comment,
                trimsLeft.orElse(padded),
                trimsRight,
                nullValue,
                keepsEmptyRows);
    }

    /// What the options leave open when doubled quotes do not fit: backslashes, and for tabs no quoting at all.
    List<Dialect> otherQuoting(Dialect found) {
        List<Dialect> others = new ArrayList<>();
        if (escape.isEmpty()) {
            others.add(dialect(found.separator(), found.quote(), (byte) '\\', found.trimsLeft()));
        }
        if (quote.isEmpty() && found.separator() == '\t') {
            others.add(dialect(found.separator(), Dialect.NONE, Dialect.NONE, found.trimsLeft()));
        }
        return others;
    }
}
