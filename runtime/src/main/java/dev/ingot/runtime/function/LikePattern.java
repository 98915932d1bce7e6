package dev.ingot.runtime.function;

import dev.ingot.runtime.function.ScalarFunction.Argument;
import dev.ingot.runtime.function.text.Like;
import java.util.List;
import java.util.Optional;

/// A constant LIKE pattern whose only special character is `%`: the text starts with the prefix, ends with the suffix,
/// and holds the infixes in order between them, none overlapping. Prefix and suffix may be empty; no infix is.
///
/// @param isExact whether the pattern has no `%` at all, and so matches only its prefix
public record LikePattern(String prefix, List<String> infixes, String suffix, boolean isExact) {
    /// The pattern of a call of LIKE, if it has this form.
    public static Optional<LikePattern> of(ScalarFunction function) {
        for (Argument argument : function.arguments()) {
            if (argument instanceof Argument.Constant(Like.Pieces pieces)) {
                return Optional.of(pieces.pattern());
            }
        }
        return Optional.empty();
    }
}
