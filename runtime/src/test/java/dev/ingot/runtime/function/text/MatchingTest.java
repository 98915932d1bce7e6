package dev.ingot.runtime.function.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.runtime.memory.Memory;
import java.lang.foreign.Arena;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MatchingTest {
    private static final int TEXT_BYTES = 256;
    private static final String[] SYMBOLS = {"a", "a", "b", "B", ".", "[ab]", "[^a]", "\\w", "\\s", "[.]", "ab"};
    private static final String[] QUANTIFIERS = {"?", "*", "+", "{2}", "{0}", "{0,2}", "{2,}", "{0,1}"};

    private final SplittableRandom random = new SplittableRandom(5519);

    @Test
    void findsTheMatchesAndGroupsThatJavaDoes() {
        int backtracked = 0;
        try (Arena arena = Arena.ofConfined()) {
            long address = arena.allocate(TEXT_BYTES).address();
            Memory.track(address, TEXT_BYTES);
            for (int i = 0; i < 2000; i++) {
                String pattern = any("", "", "", "(?i)", "^") + sequence(2) + any("", "", "$");
                backtracked += Backtracker.of(pattern).isPresent() ? 1 : 0;
                Matching matching = new Matching(pattern);
                for (int j = 0; j < Matching.TEXTS_BEFORE_COMPILING; j++) {
                    matching.on(address, 0);
                }
                Matcher java = Pattern.compile(pattern).matcher("");
                for (int j = 0; j < 20; j++) {
                    String text = Stream.generate(() -> any("a", "a", "b", "ab", "A", ".", " ", "\n"))
                            .limit(random.nextInt(j == 0 ? 24 : 8))
                            .collect(Collectors.joining());
                    Memory.putBytes(address, text.getBytes(StandardCharsets.US_ASCII), 0, text.length());
                    List<Integer> expected = bounds(java.reset(text));
                    assertThat(bounds(matching.on(address, text.length())))
                            .as("%s in %s", pattern, text)
                            .isEqualTo(expected);
                    if (!expected.isEmpty() && j < 4) {
                        assertThat(Fragments.ofRegex(pattern).texts())
                                .as("%s in %s", pattern, text)
                                .anyMatch(fragment -> lower(text).contains(lower(fragment)));
                    }
                }
            }
            Memory.untrack(address, TEXT_BYTES);
        }
        assertThat(backtracked).isGreaterThan(1000);
    }

    @Test
    void fragmentsRunThroughGroupsAndChoices() {
        assertThat(Fragments.ofRegex("/(news|blog)/[a-z]+[.]html").texts()).containsExactly("/news/", "/blog/");
        assertThat(Fragments.ofRegex("(?i)\\d+[.]ht\\.ml?").texts()).containsExactly(".ht.m");
        assertThat(Fragments.ofRegex("x(abc)+y").texts()).containsExactly("abcy");
        assertThat(Fragments.ofRegex("error|.").isUseful()).isFalse();
    }

    private static List<Integer> bounds(Matcher java) {
        List<Integer> bounds = new ArrayList<>();
        while (java.find()) {
            for (int group = 0; group <= java.groupCount(); group++) {
                bounds.addAll(List.of(Math.max(0, java.start(group)), Math.max(0, java.end(group))));
            }
        }
        return bounds;
    }

    private static List<Integer> bounds(Matching matching) {
        List<Integer> bounds = new ArrayList<>();
        while (matching.find()) {
            for (int group = 0; group <= matching.groups(); group++) {
                bounds.addAll(List.of(matching.start(group), matching.end(group)));
            }
        }
        return bounds;
    }

    private String sequence(int depth) {
        return Stream.generate(() -> term(depth)).limit(random.nextInt(1, 4)).collect(Collectors.joining());
    }

    private String term(int depth) {
        String atom = depth == 0 || random.nextInt(3) > 0
                ? any(SYMBOLS)
                : any("(", "(?:") + sequence(depth - 1) + any("", "", "|", "|" + sequence(depth - 1)) + ")";
        return random.nextInt(3) > 0 ? atom : atom + any(QUANTIFIERS) + any("", "", "?");
    }

    private String any(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
