package dev.ingot.runtime.function.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.memory.Memory;
import java.lang.foreign.Arena;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AutomatonTest {
    private static final int TEXT_BYTES = 64;

    private final SplittableRandom random = new SplittableRandom(7103);

    @Test
    void findsWhatJavasMatcherFinds() {
        int decided = 0;
        try (Arena arena = Arena.ofConfined()) {
            long address = arena.allocate(TEXT_BYTES).address();
            Memory.track(address, TEXT_BYTES);
            for (int i = 0; i < 20_000; i++) {
                String pattern = pieces(1, "(?i)", "^", "^")
                        + pieces(
                                6,
                                "a",
                                "b",
                                "B",
                                "#",
                                " ",
                                ".",
                                "?",
                                "*",
                                "+",
                                "{2}",
                                "{0}",
                                "{0,2}",
                                "{2,}",
                                "(",
                                "(?:",
                                ")",
                                ")",
                                "|",
                                "(a|b)",
                                "(ab|a?)",
                                "[ab]",
                                "[^a]",
                                "[a-c&&[^b]]",
                                "[]a]",
                                "[^]a]",
                                "[\\]\\d]",
                                "\\.",
                                "\\w",
                                "\\s",
                                "\\b",
                                "\\1",
                                "\\$",
                                "^",
                                "$",
                                "é",
                                "}")
                        + pieces(1, "$");
                Optional<Pattern> java = compile(pattern);
                Automaton automaton = java.flatMap(_ -> Positions.of(pattern))
                        .map(Automaton::new)
                        .orElse(null);
                for (int j = 0; automaton != null && j < 20; j++) {
                    String text = pieces(5, "a", "a", "b", "ab", "A", "c", ".", "]", "1", " ", "#", "$", "\n", "é");
                    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
                    Memory.putBytes(address, bytes, 0, bytes.length);
                    int verdict = automaton.search(address, bytes.length);
                    if (verdict != Automaton.UNDECIDED) {
                        decided++;
                        assertThat(verdict == Automaton.FOUND)
                                .as("%s in %s", pattern, text)
                                .isEqualTo(java.orElseThrow().matcher(text).find());
                    }
                }
            }
            Memory.untrack(address, TEXT_BYTES);
        }
        assertThat(decided).isGreaterThan(50_000);
    }

    @Test
    void takesUsualPatternsAndLeavesLongOnes() {
        assertThat(Positions.of("(?i)^https?://(?:www\\.)?[^/]+/[0-9]{2,4}.*?$"))
                .isPresent();
        assertThat(Positions.of("(a{9}){9}")).isEmpty();
    }

    private static Optional<Pattern> compile(String pattern) {
        try {
            return Optional.of(Pattern.compile(pattern));
        } catch (PatternSyntaxException _) {
            return Optional.empty();
        }
    }

    private String pieces(int most, String... choices) {
        return Stream.generate(() -> choices[random.nextInt(choices.length)])
                .limit(random.nextInt(most + 1))
                .collect(Collectors.joining());
    }
}
