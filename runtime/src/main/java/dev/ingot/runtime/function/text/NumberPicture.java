package dev.ingot.runtime.function.text;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.CallSite;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.cast.Digits;
import dev.ingot.runtime.function.cast.FromText;
import dev.ingot.runtime.function.number.DecimalTypes;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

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

    /// What each place of [#whole] shows where the number has no digit, or the comma.
    private final byte[] blanks;

    private final boolean hasPoint;
    private final String closing;
    private final DecimalType type;
    private final Pattern reader;

    /// @throws QueryException if it is not valid
    NumberPicture(String picture) {
        String symbols = picture.toUpperCase(Locale.ROOT).replace('G', ',').replace('D', '.');
        Matcher parts = PICTURE.matcher(symbols);
        boolean matches = parts.matches() && !symbols.contains(",,");
        this.picture = picture;
        opening = matches ? group(parts, 1) : "";
        currency = matches ? group(parts, 2) : "";
        whole = matches ? group(parts, 3) : "";
        blanks = Arrays.stream(whole.split(","))
                .map(group -> (group.startsWith("0") ? "0" : " ").repeat(group.length()))
                .collect(Collectors.joining(","))
                .getBytes(StandardCharsets.US_ASCII);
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
        long plain = context.arena().allocate(Digits.ROOM);
        long plainEnd = Digits.decimal(plain, low, high, scale);
        boolean negative = Memory.getByte(plain) == '-';
        boolean brackets = picture.closing.equals("PR");
        String opening = brackets && negative ? "<" : printedSign(picture.opening, negative);
        String closing = brackets ? (negative ? ">" : "  ") : printedSign(picture.closing, negative);
        long result = context.arena().allocate(picture.picture.length() + 1L);
        long number = result + opening.length();
        // A sign stands directly before the first digit, and takes the place of a zero before the point.
        boolean zeroBeforePoint = opening.isBlank() || !picture.currency.isEmpty();
        long end = picture.putDigits(
                Digits.ascii(number, picture.currency), negative ? plain + 1 : plain, plainEnd, scale, zeroBeforePoint);
        if (!opening.isEmpty()) {
            Memory.putByte(result, (byte) ' ');
            Digits.ascii(Trim.leading(context, number, (int) (end - number)) - 1, opening);
        }
        context.length = (int) (Digits.ascii(end, closing) - result);
        return result;
    }

    private static String printedSign(String token, boolean negative) {
        return token.isEmpty() ? "" : negative ? "-" : token.equals("S") ? "+" : " ";
    }

    /// Lays out the plain text of a number that is not negative, and gives the end of what it wrote.
    private long putDigits(long target, long plain, long plainEnd, int scale, boolean zeroBeforePoint) {
        long point = scale == 0 ? plainEnd : plainEnd - scale - 1;
        int decimals = scale;
        while (decimals > type.scale() && Memory.getByte(point + decimals) == '0') {
            decimals--;
        }
        int places = DecimalTypes.integerDigits(type);
        boolean dropsZero = Memory.getByte(plain) == '0' && !(places > 0 && type.scale() > 0 && zeroBeforePoint);
        long first = dropsZero ? point : plain;
        boolean overflows = point - first > places || decimals > type.scale();
        long end = target;
        long next = point - places;
        byte shown = ' ';
        for (byte blank : blanks) {
            if (blank == ',') {
                shown = shown >= '0' ? blank : (byte) ' ';
            } else {
                shown = overflows ? (byte) '#' : next < first ? blank : Memory.getByte(next);
                next++;
            }
            Memory.putByte(end++, shown);
        }
        if (hasPoint) {
            Memory.putByte(end++, (byte) (type.scale() > 0 ? '.' : ' '));
        }
        for (int place = 1; place <= type.scale(); place++) {
            Memory.putByte(
                    end++, overflows ? (byte) '#' : place > decimals ? (byte) '0' : Memory.getByte(point + place));
        }
        return end;
    }
}
