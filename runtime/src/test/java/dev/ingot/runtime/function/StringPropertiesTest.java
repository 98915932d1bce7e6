package dev.ingot.runtime.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.type.Primitive;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/// The byte-wise string functions, against `String` and regular expressions.
class StringPropertiesTest {
    private static final String[] ASCII = {"a", "a", "b", "Z", "@", "{", " ", "%"};
    private static final String[] MIXED = {"a", "a", "b", "é", "語", "😀", "ß", "_"};
    private static final String[] PATTERN = {"a", "a", "b", "é", "%", "%", "%", "_", "\\%", "\\_"};

    private final SplittableRandom random = new SplittableRandom(8);

    @Test
    void likeAgreesWithRegularExpressions() {
        for (int i = 0; i < 20_000; i++) {
            StringBuilder pattern = new StringBuilder();
            StringBuilder regex = new StringBuilder();
            for (int parts = random.nextInt(6); parts > 0; parts--) {
                String part = PATTERN[random.nextInt(PATTERN.length)];
                pattern.append(part);
                regex.append(part.equals("%") ? ".*" : part.equals("_") ? "." : part.replace("\\", ""));
            }
            String text = text(6);
            assertThat(call("like", text, pattern.toString()))
                    .as("%s LIKE %s", text, pattern)
                    .isEqualTo(Pattern.matches(regex.toString(), text));
        }
    }

    @Test
    void positionsCountCodePoints() {
        for (int i = 0; i < 3_000; i++) {
            String text = text(30);
            String needle = text(3);
            int[] points = text.codePoints().toArray();
            int start = random.nextInt(points.length + 1);
            int count = random.nextInt(points.length + 3);
            int found = text.indexOf(needle);
            assertThat(call("length", text)).isEqualTo(points.length);
            assertThat(call("substring", text, start + 1, count))
                    .isEqualTo(new String(points, start, Math.min(count, points.length - start)));
            assertThat(call("right", text, points.length - start))
                    .isEqualTo(new String(points, start, points.length - start));
            assertThat(call("instr", text, needle)).isEqualTo(found < 0 ? 0 : text.codePointCount(0, found) + 1);
        }
    }

    @Test
    void buildsWhatStringDoes() {
        for (int i = 0; i < 3_000; i++) {
            String text = text(30);
            String needle = "a" + text(2);
            String other = text(4);
            int times = random.nextInt(9);
            assertThat(call("upper", text)).isEqualTo(text.toUpperCase(Locale.ROOT));
            assertThat(call("lower", text)).isEqualTo(text.toLowerCase(Locale.ROOT));
            assertThat(call("trim", text)).isEqualTo(text.strip());
            assertThat(call("reverse", text))
                    .isEqualTo(new StringBuilder(text).reverse().toString());
            assertThat(call("concat", text, other)).isEqualTo(text + other);
            assertThat(call("repeat", other, times)).isEqualTo(other.repeat(times));
            assertThat(call("replace", text, needle, other)).isEqualTo(text.replace(needle, other));
        }
    }

    private String text(int bound) {
        String[] alphabet = random.nextBoolean() ? ASCII : MIXED;
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(bound), 0, alphabet.length).forEach(index -> text.append(alphabet[index]));
        return text.toString();
    }

    private static Object call(String name, Object... values) {
        List<CallOperand> operands = Arrays.stream(values)
                .map(value -> CallOperand.constant(value instanceof String ? Primitive.STRING : Primitive.INT, value))
                .toList();
        return Constants.invoke(FunctionRegistry.bind(name, operands, ZoneOffset.UTC), List.of(values));
    }
}
