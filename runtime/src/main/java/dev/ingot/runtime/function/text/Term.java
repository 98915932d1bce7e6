package dev.ingot.runtime.function.text;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// A part of a [SimpleRegex].
sealed interface Term {
    /// One character.
    ///
    /// @param plain the character, if the pattern names just one
    record Symbol(ByteClass takes, @Nullable String plain) implements Term {}

    record Sequence(List<Term> terms) implements Term {}

    /// The first is preferred.
    record Choice(Term first, Term second) implements Term {}

    /// Its term is never [#isOptional].
    record Repeat(Term term, int least, int most, boolean lazy) implements Term {
        static final int ENDLESS = Integer.MAX_VALUE;

        /// How often the term is written out, if the last copy of an endless repeat loops.
        int copies() {
            return most == ENDLESS ? Math.max(least, 1) : most;
        }
    }

    record Group(int number, Term term) implements Term {}

    /// Whether it can match nothing.
    default boolean isOptional() {
        return switch (this) {
            case Symbol _ -> false;
            case Sequence(List<Term> terms) -> terms.stream().allMatch(Term::isOptional);
            case Choice(Term first, Term second) -> first.isOptional() || second.isOptional();
            case Repeat repeat -> repeat.least() == 0;
            case Group group -> group.term().isOptional();
        };
    }

    /// How many symbols it has with its repeats written out.
    default int size() {
        return switch (this) {
            case Symbol _ -> 1;
            case Sequence(List<Term> terms) ->
                terms.stream().mapToInt(Term::size).sum();
            case Choice(Term first, Term second) -> first.size() + second.size();
            case Repeat repeat -> repeat.copies() * repeat.term().size();
            case Group group -> group.term().size();
        };
    }
}
