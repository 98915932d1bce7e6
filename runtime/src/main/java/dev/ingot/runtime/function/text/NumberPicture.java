package dev.ingot.runtime.function.text;

import dev.ingot.runtime.decimal.Int128;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.cast.FromText;
import dev.ingot.runtime.function.number.DecimalTypes;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// The format of `to_number` and `to_char`, such as `S$999,990.00`.
///
/// ```
/// [S | MI] [$] digits and commas [. digits] [S | MI | PR]
/// ```
///
/// `G` is a comma and `D` the point. A digit is `9` or `0`; a group that starts with `0` has exactly that many.
public final class NumberPicture {
    private static final Pattern PICTURE = Pattern.compile("(S|MI)?(\\$)?([09](?:[09,]*[09])?)?(\\.[09]*)?(S|MI|PR)?");

    private final String picture;
    private final String opening;
    private final String currency;
    private final String whole;
    private final boolean hasPoint;
    private final String closing;
    private final DecimalType type;
    private final Pattern reader;

    /// @throws QueryException if it is not valid
    NumberPicture(String picture) {
        Matcher parts = PICTURE.matcher(
                picture.toUpperCase(Locale.ROOT).replace('G', ',').replace('D', '.'));
        boolean matches = parts.matches() && !picture.contains(",,");
        this.picture = picture;
        opening = matches ? group(parts, 1) : "";
        currency = matches ? group(parts, 2) : "";
        whole = matches ? group(parts, 3) : "";
        hasPoint = matches && parts.group(4) != null;
        closing = matches ? group(parts, 5) : "";
        int scale = hasPoint ? parts.group(4).length() - 1 : 0;
        int precision = whole.replace(",", "").length() + scale;
        if (precision == 0
                || precision > DecimalType.MAX_PRECISION
                || (!opening.isEmpty() && opening.equals(closing))) {
            throw new QueryException(SqlState.SYNTAX_ERROR, Errors.quote(picture) + " is not a format for numbers")
                    .withHint("write a sign, $, digits and a point in this order, as in 'S$9,999.00'");
        }
        type = new DecimalType(precision, scale);
        reader = Pattern.compile("(" + (closing.equals("PR") ? "<?" : sign(opening)) + ")" + Pattern.quote(currency)
                + "([0-9,]*)" + (hasPoint ? "(?:\\.([0-9]{0," + scale + "}))?" : "()") + "("
                + (closing.equals("PR") ? ">?" : sign(closing)) + ")");
    }

    private static String group(Matcher parts, int group) {
        return Objects.requireNonNullElse(parts.group(group), "");
    }

    private static String sign(String token) {
        return token.equals("S") ? "[+-]?" : token.equals("MI") ? "-?" : "";
    }

    @SqlFunction(
            value = "to_number(STRING, STRING) -> DECIMAL",
            doc = "Reads a number by a constant format such as `'S$9,999.00'`.")
    @SqlFunction(
            value = "try_to_number(STRING, STRING) -> DECIMAL",
            doc = "As to_number, but NULL for text that does not fit.")
    public static ScalarFunction bindRead(CallSite call) {
        NumberPicture picture = of(call);
        return call.returning(picture.type)
                .passing(0)
                .wideResult()
                .canFail()
                .to(NumberPicture.class, "read", picture)
                .namedAfter(call);
    }

    /// The analyzer has turned calls on dates and bytes into other functions.
    @SqlFunction(
            value = "to_char to_varchar(NUMERIC, STRING) -> STRING",
            doc =
                    "A number by a format of to_number, a date or timestamp as date_format gives it, or bytes as 'hex', 'base64' or 'utf-8'.")
    public static ScalarFunction bindPrint(CallSite call) {
        DecimalType type = DecimalTypes.of(call.type(0));
        return call.withType(0, type)
                .returning(Primitive.STRING)
                .passing(0)
                .wideOperands()
                .to(NumberPicture.class, "print", type.scale(), of(call));
    }

    private static NumberPicture of(CallSite call) {
        return new NumberPicture((String) call.requiredConstant(1).orElse("9"));
    }

    public static long read(FunctionContext context, long text, int length, NumberPicture picture) {
        String written = Utf8.decode(text, length);
        Matcher parts = picture.reader.matcher(written.strip().replace(" ", ""));
        String digits = parts.matches() ? parts.group(2).replace(",", "") + "." + group(parts, 3) : ".";
        if (digits.equals(".")
                || !picture.fitsGroups(parts.group(2))
                || parts.group(1).equals("<") != parts.group(4).equals(">")) {
            throw new QueryException(
                            SqlState.SYNTAX_ERROR,
                            Errors.quote(written) + " does not fit the format " + Errors.quote(picture.picture))
                    .withHint("try_to_number gives NULL instead");
        }
        BigDecimal value = new BigDecimal(digits);
        boolean negative = parts.group(1).equals("<")
                || parts.group(1).equals("-") != parts.group(4).equals("-");
        return FromText.fit(context, negative ? value.negate() : value, picture.type);
    }

    /// Compares the groups between commas, from the right. Only the first that is given may be short.
    private boolean fitsGroups(String digits) {
        String[] given = digits.split(",", -1);
        String[] allowed = whole.split(",", -1);
        boolean fits = given.length <= allowed.length;
        for (int i = 1; fits && i <= allowed.length; i++) {
            String group = allowed[allowed.length - i];
            int count = i <= given.length ? given[given.length - i].length() : 0;
            fits = (group.startsWith("0") || i < given.length) ? count == group.length() : count <= group.length();
        }
        return fits;
    }

    /// Digits that do not fit, before the point or after it, make every digit a `#`.
    public static long print(FunctionContext context, long low, long high, int scale, NumberPicture picture) {
        BigDecimal value = Int128.toBigDecimal(low, high, scale);
        boolean negative = value.signum() < 0;
        boolean brackets = picture.closing.equals("PR");
        String opening = brackets && negative ? "<" : printedSign(picture.opening, negative);
        String closing = brackets ? (negative ? ">" : "  ") : printedSign(picture.closing, negative);
        // A sign stands directly before the first digit, and takes the place of a zero before the point.
        String number =
                picture.currency + picture.digits(value.abs(), opening.isBlank() || !picture.currency.isEmpty());
        int padding = number.length() - number.stripLeading().length();
        return Utf8.result(context, number.substring(0, padding) + opening + number.substring(padding) + closing);
    }

    private static String printedSign(String token, boolean negative) {
        return token.isEmpty() ? "" : negative ? "-" : token.equals("S") ? "+" : " ";
    }

    private String digits(BigDecimal magnitude, boolean zeroBeforePoint) {
        int places = DecimalTypes.integerDigits(type);
        String[] halves =
                (magnitude.stripTrailingZeros().toPlainString().replaceFirst("^0", "") + ".").split("\\.", -1);
        boolean overflows = halves[0].length() > places || halves[1].length() > type.scale();
        String leading = halves[0].isEmpty() && places > 0 && type.scale() > 0 && zeroBeforePoint ? "0" : halves[0];
        String padded = overflows ? "#".repeat(places) : " ".repeat(places - leading.length()) + leading;
        StringBuilder text = new StringBuilder();
        int next = 0;
        for (String group : whole.split(",", -1)) {
            if (next > 0) {
                text.append(Character.isDigit(text.charAt(text.length() - 1)) ? ',' : ' ');
            }
            String part = padded.substring(next, next + group.length());
            text.append(group.startsWith("0") ? part.replace(' ', '0') : part);
            next += group.length();
        }
        String fraction =
                overflows ? "#".repeat(type.scale()) : halves[1] + "0".repeat(type.scale() - halves[1].length());
        return text + (type.scale() > 0 ? "." + fraction : hasPoint ? " " : "");
    }
}
