package dev.ingot.planner.expr;

import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/// A loop over an array, which evaluates `body` for its elements. A NULL array gives NULL.
///
/// @param fold what [Kind#FOLD] starts from, and what it gives for the last state; otherwise empty
public record HigherOrder(Kind kind, Expr array, List<LambdaVariable> parameters, Expr body, List<Expr> fold)
        implements Expr {
    public enum Kind {
        /// The array of the body's values. Its parameters are the element and perhaps its index.
        TRANSFORM,
        /// The elements for which the body is true, with the same parameters.
        FILTER,
        /// The OR of the body's values.
        EXISTS,
        /// The body gives the next state from the state and the element.
        FOLD,
        /// The elements in the order of the body, an INT that compares two of them and is never NULL.
        SORT
    }

    @Override
    public DataType type() {
        return switch (kind) {
            case TRANSFORM -> new NestedType.ArrayType(body.type());
            case FILTER, SORT -> array.type();
            case EXISTS -> Primitive.BOOLEAN;
            case FOLD -> fold.getLast().type();
        };
    }

    @Override
    public List<Expr> children() {
        return Lists.concat(List.of(array, body), fold);
    }

    @Override
    public Expr withChildren(List<Expr> children) {
        return new HigherOrder(
                kind, children.get(0), parameters, children.get(1), children.subList(2, children.size()));
    }

    /// How it reads in a printed plan, given how its parts do.
    public String describe(Function<Expr, String> printer) {
        return kind.name().toLowerCase(Locale.ROOT) + "(" + printer.apply(array) + ", ("
                + String.join(", ", Lists.map(parameters, printer)) + ") -> "
                + String.join(", ", Lists.map(children().subList(1, children().size()), printer)) + ")";
    }
}
