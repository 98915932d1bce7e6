package dev.ingot.runtime.function.text;

import java.util.List;
import java.util.Optional;

/// What is known of the text that a [Term] matches.
///
/// @param endings every match ends with one of these
/// @param exact every match is one of the `endings`
/// @param held every match holds one of these
record Spelling(Fragments endings, boolean exact, Fragments held) {
    private static final Spelling UNKNOWN = new Spelling(Fragments.UNKNOWN, false, Fragments.UNKNOWN);

    static Spelling of(Term term) {
        return switch (term) {
            case Term.Symbol symbol -> symbol.plain() == null ? UNKNOWN : exactly(symbol.plain());
            case Term.Sequence(List<Term> terms) ->
                terms.stream().map(Spelling::of).reduce(exactly(""), Spelling::then);
            case Term.Choice(Term first, Term second) -> of(first).or(of(second));
            case Term.Repeat repeat -> repeat.least() == 0 ? UNKNOWN : UNKNOWN.then(of(repeat.term()));
            case Term.Group group -> of(group.term());
        };
    }

    private static Spelling exactly(String text) {
        return new Spelling(Fragments.of(text), true, Fragments.of(text));
    }

    private Spelling then(Spelling next) {
        Optional<Fragments> joined = next.exact ? endings.followedBy(next.endings) : Optional.empty();
        Fragments last = joined.orElse(next.endings);
        return new Spelling(
                last, exact && joined.isPresent(), held.and(next.held).and(last));
    }

    private Spelling or(Spelling other) {
        Fragments either = endings.or(other.endings);
        return new Spelling(either, exact && other.exact && !either.equals(Fragments.UNKNOWN), held.or(other.held));
    }
}
