package dev.ingot.runtime.function.text;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// A regular expression as Glushkov's automaton over ASCII. Each character or class in the pattern is a *position*, and
/// a set of positions is the bits of a word.
///
/// Only the structure is read here. What an escape or a class takes is asked of Java's `Pattern`, so the two agree.
final class Positions {
    /// Stands before the pattern's first character.
    static final long START = 1;

    static final int SYMBOLS = 128;

    private static final String IGNORE_CASE = "(?i)";
    private static final int DEEPEST = 32;

    private static final Pattern ATOM = Pattern.compile("""
            [^\\\\^$|?*+()\\[\\]{}]          # a plain character, or the dot
            | \\\\[dDsSwWtnrf\\p{Punct}]
            | \\[ \\^?+ (?: [^\\\\\\[\\]] | \\\\[dDsSwWtnrf\\p{Punct}] )++ \\]""", Pattern.COMMENTS);

    /// Laziness decides which match is found, and not whether there is one.
    private static final Pattern QUANTIFIER = Pattern.compile("(?:[?*+]|\\{(\\d\\d?)(,(\\d\\d?)?)?})\\??");

    /// A part of the pattern: the positions at which it can start and end, and whether it can match nothing.
    private record Part(long first, long last, boolean optional) {
        static final Part EMPTY = new Part(0, 0, true);
    }

    final boolean fromStart;
    final boolean toEnd;

    private final String pattern;
    private final int flags;
    private final long[] following = new long[Long.SIZE];
    private final long[] taking = new long[SYMBOLS];

    private long accepting;
    private int count = 1;
    private int at;
    private int depth;
    private boolean alternates;

    private Positions(String pattern, int flags) {
        this.pattern = pattern;
        this.flags = flags;
        fromStart = take("^");
        Part whole = choice();
        toEnd = take("$");
        // An anchor would belong to one alternative only.
        if (whole != null && at == pattern.length() && !(alternates && (fromStart || toEnd))) {
            accepting = join(new Part(0, START, false), whole).last();
        }
    }

    /// Empty unless a valid pattern is short, is ASCII, and has only classes, groups, choices, repeats and outer
    /// anchors.
    static Optional<Positions> of(String pattern) {
        if (pattern.chars().anyMatch(symbol -> symbol >= SYMBOLS)) {
            return Optional.empty();
        }
        Positions positions = pattern.startsWith(IGNORE_CASE)
                ? new Positions(pattern.substring(IGNORE_CASE.length()), Pattern.CASE_INSENSITIVE)
                : new Positions(pattern, 0);
        return positions.accepting == 0 ? Optional.empty() : Optional.of(positions);
    }

    /// The positions that can take `symbol` after any of `reached`.
    long step(long reached, int symbol) {
        long next = 0;
        for (long rest = reached; rest != 0; rest &= rest - 1) {
            next |= following[Long.numberOfTrailingZeros(rest)];
        }
        return (next & taking[symbol]) | (fromStart ? 0 : START);
    }

    boolean endsMatch(long reached) {
        return (reached & accepting) != 0;
    }

    // Each of the following reads a part of the pattern, and gives null for what it does not support.

    private @Nullable Part choice() {
        Part all = sequence();
        while (all != null && take("|")) {
            alternates |= depth == 0;
            Part other = sequence();
            all = other == null
                    ? null
                    : new Part(
                            all.first() | other.first(), all.last() | other.last(), all.optional() || other.optional());
        }
        return all;
    }

    private @Nullable Part sequence() {
        Part all = Part.EMPTY;
        while (at < pattern.length() && "|)$".indexOf(pattern.charAt(at)) < 0) {
            Part next = repeat();
            if (next == null) {
                return null;
            }
            all = join(all, next);
        }
        return all;
    }

    private @Nullable Part repeat() {
        int start = at;
        Part copy = atom();
        Matcher quantifier = QUANTIFIER.matcher(pattern).region(at, pattern.length());
        if (copy == null || !quantifier.lookingAt()) {
            return copy;
        }
        // Java leaves a loop after a round that matched nothing, which an automaton would not.
        if (copy.optional()) {
            return null;
        }
        char kind = pattern.charAt(at);
        boolean counted = kind == '{';
        int least = counted ? Integer.parseInt(quantifier.group(1)) : kind == '+' ? 1 : 0;
        boolean endless = counted ? ",".equals(quantifier.group(2)) : kind != '?';
        int copies = quantifier.group(3) != null
                ? Integer.parseInt(quantifier.group(3))
                : counted && !endless ? least : Math.max(least, 1);
        Part all = Part.EMPTY;
        for (int made = 1; made <= copies; made++) {
            if (endless && made == copies) {
                link(copy.last(), copy.first());
            }
            all = join(all, new Part(copy.first(), copy.last(), made > least));
            at = start;
            if (made < copies && (copy = atom()) == null) {
                return null;
            }
        }
        at = quantifier.end();
        return all;
    }

    private @Nullable Part atom() {
        if (take("(?:") || take("(")) {
            Part inner = ++depth > DEEPEST ? null : choice();
            depth--;
            return take(")") ? inner : null;
        }
        Matcher atom = ATOM.matcher(pattern).region(at, pattern.length());
        if (count == Long.SIZE || !atom.lookingAt()) {
            return null;
        }
        at = atom.end();
        long position = 1L << count++;
        Matcher one = Pattern.compile(atom.group(), flags).matcher("");
        for (int symbol = 0; symbol < SYMBOLS; symbol++) {
            taking[symbol] |= one.reset(Character.toString(symbol)).matches() ? position : 0;
        }
        return new Part(position, position, false);
    }

    private Part join(Part left, Part right) {
        link(left.last(), right.first());
        return new Part(
                left.first() | (left.optional() ? right.first() : 0),
                right.last() | (right.optional() ? left.last() : 0),
                left.optional() && right.optional());
    }

    private void link(long from, long to) {
        for (long rest = from; rest != 0; rest &= rest - 1) {
            following[Long.numberOfTrailingZeros(rest)] |= to;
        }
    }

    private boolean take(String text) {
        boolean found = pattern.startsWith(text, at);
        at += found ? text.length() : 0;
        return found;
    }
}
