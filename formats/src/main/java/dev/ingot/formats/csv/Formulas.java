package dev.ingot.formats.csv;

import java.util.regex.Pattern;

/// Tells the strings that a spreadsheet would run from those that only start like them.
final class Formulas {
    /// After a sign: a call, a link to another program, a cell, or arithmetic on a number other than in its exponent.
    private static final Pattern SIGNED = Pattern.compile(
            "[A-Za-z]\\d{0,4}\\(|^[^|]*+\\|[^!]*+!|^[+-] ?\\$?[A-Z]{1,3}\\$?\\d++($|[-+*/^&])|^[+-][\\d.() ]++[+*^&=]");
    private static final Pattern CALL = Pattern.compile("@[A-Za-z][\\w.]*+\\(|@[^|]*+\\|[^!]*+!");

    private Formulas() {}

    static boolean mayStartWith(byte first) {
        return first == '=' || first == '+' || first == '-' || first == '@' || first == '\t' || first == '\r';
    }

    static boolean isFormula(String cell) {
        String text = cell.stripLeading();
        return text.length() > 1
                && switch (text.charAt(0)) {
                    case '=' -> true;
                    case '+', '-' -> SIGNED.matcher(text).find();
                    case '@' -> CALL.matcher(text).lookingAt();
                    default -> false;
                };
    }
}
