package dev.ingot.runtime.function.text;

import java.util.List;
import java.util.Optional;

/// A [SimpleRegex] as Glushkov's automaton over ASCII. Each character or class in the pattern is a *position*, and a
/// set of positions is the bits of a word.
final class Positions {
    /// Stands before the pattern's first character.
    static final long START = 1;

    /// A part of the pattern: the positions at which it can start and end, and whether it can match nothing.
    private record Part(long first, long last, boolean optional) {
        static final Part EMPTY = new Part(0, 0, true);
    }

    final boolean fromStart;
    final boolean toEnd;

    private final long[] following = new long[Long.SIZE];
    private final long[] taking = new long[SimpleRegex.SYMBOLS];
    private final long accepting;
    private int count = 1;

    private Positions(SimpleRegex regex) {
        fromStart = regex.fromStart();
        toEnd = regex.toEnd();
        accepting = join(new Part(0, START, false), add(regex.body())).last();
    }

    /// Empty unless a valid pattern is simple, and has few enough positions.
    static Optional<Positions> of(String pattern) {
        return SimpleRegex.of(pattern)
                .filter(regex -> regex.body().size() < Long.SIZE)
                .map(Positions::new);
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

    private Part add(Term term) {
        return switch (term) {
            case Term.Symbol symbol -> addSymbol(symbol.takes());
            case Term.Sequence(List<Term> terms) ->
                terms.stream().map(this::add).reduce(Part.EMPTY, this::join);
            case Term.Choice(Term first, Term second) -> either(add(first), add(second));
            case Term.Repeat repeat -> addRepeat(repeat);
            case Term.Group group -> add(group.term());
        };
    }

    private Part addSymbol(ByteClass takes) {
        long position = 1L << count++;
        for (int symbol = 0; symbol < taking.length; symbol++) {
            taking[symbol] |= takes.has(symbol) ? position : 0;
        }
        return new Part(position, position, false);
    }

    /// Laziness decides which match is found, and not whether there is one.
    private Part addRepeat(Term.Repeat repeat) {
        Part all = Part.EMPTY;
        for (int made = 1; made <= repeat.copies(); made++) {
            Part copy = add(repeat.term());
            if (repeat.most() == Term.Repeat.ENDLESS && made == repeat.copies()) {
                link(copy.last(), copy.first());
            }
            all = join(all, new Part(copy.first(), copy.last(), made > repeat.least()));
        }
        return all;
    }

    private static Part either(Part one, Part other) {
        return new Part(one.first() | other.first(), one.last() | other.last(), one.optional() || other.optional());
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
}
