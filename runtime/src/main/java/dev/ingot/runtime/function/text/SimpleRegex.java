package dev.ingot.runtime.function.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// A regular expression that is short, is ASCII, and has only classes, groups, choices, repeats and outer anchors.
///
/// Only the structure is read here. What an escape or a class takes is asked of Java's `Pattern`, so the two agree.
///
/// @param repeatsGroup whether a capturing group can match more than once
record SimpleRegex(Term body, boolean fromStart, boolean toEnd, int groups, boolean repeatsGroup) {
    static final int SYMBOLS = 128;

    private static final String IGNORE_CASE = "(?i)";
    private static final int LONGEST = 256;
    private static final int DEEPEST = 32;

    private static final Pattern ATOM = Pattern.compile("""
            [^\\\\^$|?*+()\\[\\]{}]          # a plain character, or the dot
            | \\\\[dDsSwWtnrf\\p{Punct}]
            | \\[ \\^?+ (?: [^\\\\\\[\\]] | \\\\[dDsSwWtnrf\\p{Punct}] )++ \\]""", Pattern.COMMENTS);

    /// An atom that stands for one character, which is its group.
    private static final Pattern PLAIN = Pattern.compile("(?:\\\\(?=\\p{Punct})|\\[|(?!\\.))(.)]?");

    private static final Pattern QUANTIFIER = Pattern.compile("(?:[?*+]|\\{(\\d\\d?)(,(\\d\\d?)?)?})(\\?)?");

    /// Empty unless a valid pattern is that simple.
    static Optional<SimpleRegex> of(String pattern) {
        if (pattern.length() > LONGEST || pattern.chars().anyMatch(symbol -> symbol >= SYMBOLS)) {
            return Optional.empty();
        }
        return pattern.startsWith(IGNORE_CASE)
                ? new Parser(pattern.substring(IGNORE_CASE.length()), Pattern.CASE_INSENSITIVE).whole()
                : new Parser(pattern, 0).whole();
    }

    /// Each method reads a part of the pattern, and gives null for what it does not support.
    private static final class Parser {
        private final String pattern;
        private final int flags;
        private int at;
        private int depth;
        private int groups;
        private boolean repeatsGroup;

        Parser(String pattern, int flags) {
            this.pattern = pattern;
            this.flags = flags;
        }

        Optional<SimpleRegex> whole() {
            boolean fromStart = take("^");
            Term body = choice();
            boolean toEnd = take("$");
            // An anchor would belong to one alternative only.
            return body == null || at < pattern.length() || (body instanceof Term.Choice && (fromStart || toEnd))
                    ? Optional.empty()
                    : Optional.of(new SimpleRegex(body, fromStart, toEnd, groups, repeatsGroup));
        }

        private @Nullable Term choice() {
            Term all = sequence();
            while (all != null && take("|")) {
                Term other = sequence();
                all = other == null ? null : new Term.Choice(all, other);
            }
            return all;
        }

        private @Nullable Term sequence() {
            List<Term> terms = new ArrayList<>();
            while (at < pattern.length() && "|)$".indexOf(pattern.charAt(at)) < 0) {
                Term next = repeat();
                if (next == null) {
                    return null;
                }
                terms.add(next);
            }
            return new Term.Sequence(terms);
        }

        private @Nullable Term repeat() {
            int earlierGroups = groups;
            Term term = atom();
            Matcher quantifier = QUANTIFIER.matcher(pattern).region(at, pattern.length());
            if (term == null || !quantifier.lookingAt()) {
                return term;
            }
            char kind = pattern.charAt(at);
            boolean counted = kind == '{';
            int least = counted ? Integer.parseInt(quantifier.group(1)) : kind == '+' ? 1 : 0;
            boolean endless = counted ? ",".equals(quantifier.group(2)) : kind != '?';
            int most = quantifier.group(3) != null ? Integer.parseInt(quantifier.group(3)) : counted ? least : 1;
            Term.Repeat repeat =
                    new Term.Repeat(term, least, endless ? Term.Repeat.ENDLESS : most, quantifier.group(4) != null);
            at = quantifier.end();
            repeatsGroup |= groups > earlierGroups && kind != '?';
            // Java leaves a loop after a round that matched nothing, which an automaton would not.
            return term.isOptional() || repeat.size() > LONGEST ? null : repeat;
        }

        private @Nullable Term atom() {
            if (take("(?:")) {
                return enclosed();
            }
            if (take("(")) {
                int number = ++groups;
                Term inner = enclosed();
                return inner == null ? null : new Term.Group(number, inner);
            }
            Matcher atom = ATOM.matcher(pattern).region(at, pattern.length());
            if (!atom.lookingAt()) {
                return null;
            }
            at = atom.end();
            Matcher one = Pattern.compile(atom.group(), flags).matcher("");
            boolean[] takes = new boolean[SYMBOLS];
            for (int symbol = 0; symbol < SYMBOLS; symbol++) {
                takes[symbol] = one.reset(Character.toString(symbol)).matches();
            }
            Matcher plain = PLAIN.matcher(atom.group());
            return new Term.Symbol(new ByteClass(takes), plain.matches() ? plain.group(1) : null);
        }

        private @Nullable Term enclosed() {
            Term inner = ++depth > DEEPEST ? null : choice();
            depth--;
            return take(")") ? inner : null;
        }

        private boolean take(String text) {
            boolean found = pattern.startsWith(text, at);
            at += found ? text.length() : 0;
            return found;
        }
    }
}
