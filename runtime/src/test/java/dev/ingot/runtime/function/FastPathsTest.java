package dev.ingot.runtime.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import dev.ingot.runtime.decimal.Rounding;
import dev.ingot.runtime.function.number.FloatingArithmetic;
import dev.ingot.runtime.function.number.Mathematics;
import dev.ingot.runtime.function.text.Formatting;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.binary.Base32;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/// The functions that work on bytes in place, against the JDK on random input.
class FastPathsTest {
    private final SplittableRandom random = new SplittableRandom(42883);

    @Test
    void regularExpressionsMatchAsJavasDo() {
        for (int i = 0; i < 3000; i++) {
            String pattern = pieces(
                    6, "a", "b", "ab", "é", ".", "?", "*", "+", "{0,2}", "(", ")", "[ab]", "[^a]", "\\.", "\\w", "\\b",
                    "|", "^", "$", "}", "]");
            String text = pieces(6, "a", "b", "ab", "é", ".", "}", " ");
            try {
                String expected = Pattern.compile(pattern).matcher(text).replaceAll("<$0>");
                assertThat(call("regexp_replace", ZoneOffset.UTC, text, pattern, "<$0>", 1))
                        .as("%s in %s", pattern, text)
                        .isEqualTo(expected);
            } catch (PatternSyntaxException malformed) {
                assertThat(bind("rlike", ZoneOffset.UTC, text, pattern).traits())
                        .contains(ScalarFunction.Trait.CAN_FAIL);
            }
        }
    }

    @Test
    void lowerCaseIsJavas() {
        for (int code = 0; code < 0x20000; code += code < 0x2E00 ? 1 : 37) {
            String text = pieces(9, "A", "z", "É", " ")
                    + Character.toString(Character.getType(code) == Character.SURROGATE ? '@' : code)
                    + pieces(2, "Z", "Ж");
            assertThat(call("lower", ZoneOffset.UTC, text)).isEqualTo(text.toLowerCase(Locale.ROOT));
        }
    }

    @Test
    void ilikeIsLikeOnLowerCase() {
        for (int i = 0; i < 3000; i++) {
            String text = pieces(3, "k", "K", "\u212A", "i", "I", "İ", "É", "ф");
            String pattern = pieces(4, "%", "%", "k", "K", "i", "I");
            assertThat(call("ilike", ZoneOffset.UTC, text, pattern))
                    .as("%s as %s", text, pattern)
                    .isEqualTo(text.toLowerCase(Locale.ROOT)
                            .matches(pattern.toLowerCase(Locale.ROOT).replace("%", ".*")));
        }
    }

    @Test
    void urlsAreEscapedAsJavasAre() {
        for (int i = 0; i < 1000; i++) {
            String text =
                    pieces(12, "a", "Z", "7", " ", "+", "~", "*", "_", "/", "é", "😀", "%41", "%c3", "%A9", "%2B");
            assertThat(call("url_encode", ZoneOffset.UTC, text))
                    .isEqualTo(URLEncoder.encode(text, StandardCharsets.UTF_8));
            assertThat(call("url_decode", ZoneOffset.UTC, text))
                    .isEqualTo(URLDecoder.decode(text, StandardCharsets.UTF_8));
            assertThat(call("length", ZoneOffset.UTC, text)).isEqualTo(text.codePointCount(0, text.length()));
        }
    }

    @Test
    void urlsAreSplitAsJavasAre() {
        for (int i = 0; i < 2000; i++) {
            String text = pick("http://", "http://", "a+1://", "1a://", "a:/")
                    + pieces(2, "a.", "1.", "b-c.", "-", "u@")
                    + pick("com", "com", "com", "x1", "1", "a_b", "")
                    + pick("", "", ":80", ":", ":99999999999")
                    + pieces(5, "/", "/", "/a", "?", "#", "b=1", "%2f", "%2", ":@", "[", "é", " ");
            Map<String, Function<URI, @Nullable String>> parts = Map.of(
                    "PROTOCOL",
                    URI::getScheme,
                    "USERINFO",
                    URI::getRawUserInfo,
                    "HOST",
                    URI::getHost,
                    "AUTHORITY",
                    URI::getRawAuthority,
                    "PATH",
                    URI::getRawPath,
                    "QUERY",
                    URI::getRawQuery,
                    "REF",
                    URI::getRawFragment);
            try {
                URI url = new URI(text);
                parts.forEach((name, part) -> assertThat(call("parse_url", ZoneOffset.UTC, text, name))
                        .as("%s of %s", name, text)
                        .isEqualTo(part.apply(url)));
            } catch (URISyntaxException malformed) {
                assertThat(call("try_parse_url", ZoneOffset.UTC, text, "PROTOCOL"))
                        .as(text)
                        .isNull();
            }
        }
    }

    @Test
    void bytesAreSpelledAndReadAsLibrariesDo() {
        Base32 base32 = new Base32();
        for (int i = 0; i < 700; i++) {
            byte[] bytes = new byte[i % 70];
            random.nextBytes(bytes);
            Bytes value = new Bytes(bytes);
            assertThat(call("hex", ZoneOffset.UTC, value))
                    .isEqualTo(HexFormat.of().withUpperCase().formatHex(bytes));
            String in64 = Base64.getMimeEncoder().encodeToString(bytes);
            assertThat(call("base64", ZoneOffset.UTC, value)).isEqualTo(in64);
            assertThat(call("unbase64", ZoneOffset.UTC, in64)).isEqualTo(value);
            assertThat(call("to_base32", ZoneOffset.UTC, value)).isEqualTo(base32.encodeToString(bytes));
            for (String text :
                    List.of(base32.encodeToString(bytes), pieces(8, "A", "7", "ZQ3B", "=", "==", "a", "1"))) {
                assertThat(call("from_base32", ZoneOffset.UTC, text))
                        .as(text)
                        .isEqualTo(new Bytes(base32.decode(text)));
            }
        }
    }

    @Test
    void basesAreConvertedAsJavaDoes() {
        for (int i = 0; i < 2000; i++) {
            long value = random.nextLong() >>> random.nextInt(Long.SIZE);
            int from = random.nextBoolean() ? 10 : random.nextInt(2, 37);
            int to = random.nextBoolean() ? 16 : random.nextInt(2, 37);
            String text = Long.toUnsignedString(value, from);
            assertThat(call("conv", ZoneOffset.UTC, text, from, to))
                    .isEqualTo(Long.toUnsignedString(value, to).toUpperCase(Locale.ROOT));
            assertThat(call("conv", ZoneOffset.UTC, text, from, -to))
                    .isEqualTo(Long.toString(value, to).toUpperCase(Locale.ROOT));
        }
    }

    @Test
    void remaindersAreJavas() {
        double[] edges = {0.0, -0.0, 0.1, 1, Double.MIN_VALUE, Double.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NaN};
        for (int i = 0; i < 300_000; i++) {
            double right =
                    i % 16 == 0 ? edges[random.nextInt(2, edges.length)] : Double.longBitsToDouble(random.nextLong());
            double multiple = right * (random.nextInt() >> random.nextInt(Integer.SIZE));
            double left = switch (random.nextInt(4)) {
                case 0 -> edges[random.nextInt(edges.length)];
                case 1 -> multiple + Math.ulp(multiple) * random.nextInt(-1, 2);
                default -> multiple * random.nextDouble();
            };
            if (Double.compare(FloatingArithmetic.remainderDouble(left, right), left % right) != 0) {
                fail("%s %% %s", left, right);
            }
        }
    }

    @Test
    void powersOfIntegersAreStrictMaths() {
        for (int i = 0; i < 100_000; i++) {
            double base = Math.copySign(random.nextInt(1 << random.nextInt(19)), random.nextInt());
            double exponent =
                    i % 100 == 0 ? Math.scalb(1.0, random.nextInt(1100)) : random.nextInt(1 << random.nextInt(7));
            if (Double.compare(Mathematics.power(base, exponent), StrictMath.pow(base, exponent)) != 0) {
                fail("%s to the %s", base, exponent);
            }
        }
    }

    /// Moving every letter beyond ASCII changes no similarity, and leaves the strings to the general loops.
    @Test
    void similarityIsTheSameInAnyAlphabet() {
        UnaryOperator<String> moved =
                text -> text.replace('a', 'é').replace('b', 'ж').replace('c', '語');
        for (int i = 0; i < 2000; i++) {
            String start = pieces(5, "a", "b");
            String one = start + pieces(i % 70, "a", "b", "c");
            String other = start + pieces(i % 70, "a", "b", "c");
            assertThat(call("jaro_winkler_similarity", ZoneOffset.UTC, one, other))
                    .isEqualTo(call("jaro_winkler_similarity", ZoneOffset.UTC, moved.apply(one), moved.apply(other)));
        }
    }

    @Test
    void fixedPatternsPrintAndParseAsJavasDo() {
        for (int i = 0; i < 1500; i++) {
            LocalDateTime time =
                    LocalDateTime.ofEpochSecond(random.nextLong(-62_000_000_000L, 250_000_000_000L), 0, ZoneOffset.UTC);
            String pattern = pick("yyyy-MM-dd HH:mm:ss", "ssmmHHddMMyyyy", "dd.MM.yyyy'T'HH-mm-ss");
            DateTimeFormatter formatter =
                    DateTimeFormatter.ofPattern(pattern.replace('y', 'u')).withResolverStyle(ResolverStyle.STRICT);
            StringBuilder text = new StringBuilder(time.format(formatter));
            assertThat(call("date_format", ZoneOffset.UTC, time.toEpochSecond(ZoneOffset.UTC) * 1_000_000, pattern))
                    .isEqualTo(text.toString());
            text.setCharAt(random.nextInt(text.length()), (char) random.nextInt('.', '<'));
            Long expected;
            try {
                expected = LocalDateTime.parse(text, formatter).toEpochSecond(ZoneOffset.UTC) * 1_000_000;
            } catch (DateTimeParseException mismatch) {
                expected = null;
            }
            assertThat(call("try_to_timestamp", ZoneOffset.UTC, text.toString(), pattern))
                    .as("%s", text)
                    .isEqualTo(expected);
        }
    }

    /// A member in single quotes at the start leaves the same document to Jackson.
    @Test
    void scanningJsonAgreesWithParsingIt() {
        for (int i = 0; i < 3000; i++) {
            String members = member(2) + "," + member(2) + "}";
            assertThat(outcome("json_object_keys", "{\"z\":0," + members))
                    .isEqualTo(outcome("json_object_keys", "{'z':0," + members));
            String elements = value(2) + "," + value(2) + "]";
            assertThat(outcome("json_array_length", "[\"z\"," + elements))
                    .isEqualTo(outcome("json_array_length", "['z'," + elements));
            String path = "$" + pieces(3, ".a", ".a", ".b", "[0]", "[1]") + ".a";
            assertThat(call("get_json_object", ZoneOffset.UTC, "{\"z\":0," + members, path))
                    .as("%s in {%s", path, members)
                    .isEqualTo(call("get_json_object", ZoneOffset.UTC, "{'z':0," + members, path));
        }
    }

    @Test
    void jsonIsCheckedAndRespelledAsJacksonDoes() {
        for (int i = 0; i < 3000; i++) {
            String string = pieces(
                    6, "a", "long text", "é", "\\\"", "\\\\", "\\/", "\\t", "\\u001f", "\\u00e9", "\\ud83d\\ude00");
            String text = "[" + value(2) + ",\"" + string + "\"]";
            assertThat(call("get_json_object", ZoneOffset.UTC, text, "$"))
                    .as(text)
                    .isEqualTo(copiedByJackson(text));
        }
    }

    @Test
    void numbersAreFormattedAsJavasAre() {
        for (int i = 0; i < 3000; i++) {
            long unscaled = random.nextLong() >> random.nextInt(Long.SIZE);
            BigDecimal decimal = BigDecimal.valueOf(unscaled, random.nextInt(6));
            int places = random.nextInt(8);
            String field = "<%" + pick("", ",", "12", "-12", "012", "0,15");
            for (Number number : List.of(decimal, decimal.doubleValue(), unscaled)) {
                DataType type = number instanceof BigDecimal
                        ? new DecimalType(20, decimal.scale())
                        : number instanceof Long ? Primitive.BIGINT : Primitive.DOUBLE;
                String pattern = field + (number instanceof Long ? "d" : "." + places + "f") + " 100%%";
                assertThat(Constants.invoke(
                                Formatting.bindFormat(List.of(Primitive.STRING, type), true), List.of(pattern, number)))
                        .isEqualTo(String.format(Locale.US, pattern, number));
                if (!(number instanceof Long)) {
                    ScalarFunction function = FunctionRegistry.bind(
                            "format_number",
                            List.of(CallOperand.constant(type, number), CallOperand.constant(Primitive.INT, places)),
                            ZoneOffset.UTC);
                    String picture = "#,##0" + (places == 0 ? "" : "." + "0".repeat(places));
                    assertThat(Constants.invoke(function, List.of(number, places)))
                            .isEqualTo(new DecimalFormat(picture, DecimalFormatSymbols.getInstance(Locale.US))
                                    .format(number));
                }
            }
        }
    }

    @Test
    void digitsAreDroppedAsBigDecimalDropsThem() {
        for (int digits = 1; digits <= 18; digits++) {
            long half = 5 * Math.powExact(10L, digits - 1);
            for (int i = 0; i < 200; i++) {
                long value = i < 2
                        ? Long.MAX_VALUE + i
                        : (random.nextLong() >> random.nextInt(Long.SIZE)) / half * half + random.nextInt(-1, 2);
                for (RoundingMode mode : List.of(
                        RoundingMode.HALF_UP,
                        RoundingMode.HALF_EVEN,
                        RoundingMode.CEILING,
                        RoundingMode.FLOOR,
                        RoundingMode.DOWN)) {
                    assertThat(Rounding.dropDigits(value, digits, mode))
                            .isEqualTo(BigDecimal.valueOf(value, digits)
                                    .setScale(0, mode)
                                    .longValueExact());
                }
            }
        }
    }

    @Test
    void patternsPrintAndParseAsJavasDo() {
        for (int i = 0; i < 1500; i++) {
            ZoneId zone = ZoneId.of(pick("UTC", "America/Sao_Paulo", "Australia/Lord_Howe", "Europe/Dublin"));
            ZonedDateTime time = Instant.ofEpochSecond(
                            random.nextLong(-4_000_000_000L, 5_000_000_000L), random.nextInt(1_000_000) * 1000L)
                    .atZone(zone);
            long micros = ChronoUnit.MICROS.between(Instant.EPOCH, time.toInstant());
            String pattern = pieces(
                    5, "y ", "yy-", "M/", "MMM ", "MMMM.", "dd ", "D:", "EEEE ", "h ", "a ", "HH:", "mm,", "s ", "SSS ",
                    "'T'", "XXX ", "XXXXX ");
            assertThat(call("date_format", zone, micros, pattern))
                    .isEqualTo(time.format(DateTimeFormatter.ofPattern(pattern, Locale.US)));
            String whole = pick("yyyy-MM-dd HH:mm:ss.SSSSSS", "d/M/yyyy H:m:s.SSSSSS");
            assertThat(call("to_timestamp", zone, time.format(DateTimeFormatter.ofPattern(whole, Locale.US)), whole))
                    .isEqualTo(ChronoUnit.MICROS.between(
                            Instant.EPOCH, time.withEarlierOffsetAtOverlap().toInstant()));
        }
    }

    /// Spark copies to bytes, which Jackson escapes otherwise than characters.
    private static @Nullable String copiedByJackson(String text) {
        JsonFactory factory = new JsonFactory();
        ByteArrayOutputStream copy = new ByteArrayOutputStream();
        try (JsonParser parser = factory.createParser(text);
                JsonGenerator generator = factory.createGenerator(copy)) {
            parser.nextToken();
            generator.copyCurrentStructure(parser);
        } catch (IOException malformed) {
            return null;
        }
        return copy.toString(StandardCharsets.UTF_8);
    }

    private static Object outcome(String function, String text) {
        return call(function, ZoneOffset.UTC, text);
    }

    private String member(int depth) {
        return pick("\"a\":", "\"a\" : ", "\"b\":") + value(depth);
    }

    private String value(int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(3)) {
            case 1 -> "{" + member(depth - 1) + pick("", ",\"c\":{}") + "}";
            case 2 -> "[" + value(depth - 1) + pick(", ", ",", ",") + value(depth - 1) + "]";
            default ->
                pick(
                        "1", "-0", "-12", "1.50", "1e2", "01", "true", "null", "nul", "\"\"", "\"é\"", "\"\\n\"",
                        "\"\\x\"", "[]");
        };
    }

    private String pieces(int most, String... choices) {
        return Stream.generate(() -> pick(choices))
                .limit(random.nextInt(most + 1))
                .collect(Collectors.joining());
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static Object call(String name, ZoneId zone, Object... operands) {
        return Constants.invoke(bind(name, zone, operands), List.of(operands));
    }

    private static ScalarFunction bind(String name, ZoneId zone, Object... operands) {
        return FunctionRegistry.bind(
                name,
                Arrays.stream(operands)
                        .map(value -> CallOperand.constant(
                                value instanceof String
                                        ? Primitive.STRING
                                        : value instanceof Bytes
                                                ? Primitive.BINARY
                                                : value instanceof Long ? Primitive.TIMESTAMP : Primitive.INT,
                                value))
                        .toList(),
                zone);
    }
}
