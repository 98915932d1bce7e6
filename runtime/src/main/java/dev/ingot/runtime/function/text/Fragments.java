package dev.ingot.runtime.function.text;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// A few pieces of text, one of which every string that matches a pattern holds, but for the case of ASCII letters.
/// Searching a whole batch for them is many times quicker than matching each string.
public record Fragments(List<String> texts) {
    /// Every string holds the empty one.
    public static final Fragments UNKNOWN = of("");

    /// Each costs a pass over the strings.
    private static final int MOST = 4;

    /// Shorter ones turn up too often to repay that.
    private static final int SHORTEST_USEFUL = 3;

    private static final Pattern WILDCARDS = Pattern.compile("[%_\\\\]");

    /// The Kelvin sign lowers to `k`, and İ to `i` and a combining dot. Nothing else beyond ASCII lowers into it.
    private static final Pattern UNSURE_OF_CASE = Pattern.compile("(?i)i?(?:[%_\\\\\\P{ASCII}]|$)|k");

    static Fragments of(String text) {
        return new Fragments(List.of(text));
    }

    /// For a pattern of LIKE whose escape is the backslash.
    ///
    /// @param lowered whether strings are put in lower case before they are matched
    public static Fragments ofLike(String pattern, boolean lowered) {
        return (lowered ? UNSURE_OF_CASE : WILDCARDS)
                .splitAsStream(pattern)
                .map(Fragments::of)
                .reduce(UNKNOWN, Fragments::and);
    }

    /// For a valid regular expression.
    public static Fragments ofRegex(String pattern) {
        return SimpleRegex.of(pattern)
                .map(regex -> Spelling.of(regex.body()).held())
                .orElseGet(() -> of(RequiredText.of(pattern)));
    }

    public boolean isUseful() {
        return shortest() >= SHORTEST_USEFUL;
    }

    /// For strings that match both patterns: whichever fragments are likely to be rarer.
    public Fragments and(Fragments other) {
        int order = shortest() == other.shortest() ? other.texts.size() - texts.size() : shortest() - other.shortest();
        return order >= 0 ? this : other;
    }

    /// For strings that match either pattern.
    public Fragments or(Fragments other) {
        return ifFew(Stream.concat(texts.stream(), other.texts.stream())).orElse(UNKNOWN);
    }

    /// Each of these followed by each of the others, unless those are too many.
    Optional<Fragments> followedBy(Fragments others) {
        return ifFew(texts.stream().flatMap(text -> others.texts.stream().map(text::concat)));
    }

    private static Optional<Fragments> ifFew(Stream<String> texts) {
        return Optional.of(texts.distinct().toList())
                .filter(all -> all.size() <= MOST)
                .map(Fragments::new);
    }

    private int shortest() {
        return texts.stream().mapToInt(String::length).min().orElse(0);
    }
}
