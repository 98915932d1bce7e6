package dev.ingot.planner.expr;

import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/// A loop over a collection, which evaluates `body` for its elements. A NULL collection gives NULL.
///
/// @param collection an array; or a map, whose key and value are then the parameters
/// @param fold what [Kind#FOLD] starts from, and what it gives for the last state; otherwise empty
public record HigherOrder(Kind kind, Expr collection, List<LambdaVariable> parameters, Expr body, List<Expr> fold)
        implements Expr {
    public enum Kind {
        /// The array of the body's values. Its parameters are the element and perhaps its index.
        TRANSFORM,
        /// The map with the body's values as its keys, which have yet to be checked.
        TRANSFORM_KEYS,
        /// The map with the body's values as its values. The collection may also be a struct of arrays of one length,
        /// with the keys first and a parameter for each.
        TRANSFORM_VALUES,
        /// The elements or entries for which the body is true, with the same parameters.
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
            case TRANSFORM_KEYS ->
                new NestedType.MapType(body.type(), parameters.getLast().type());
            case TRANSFORM_VALUES ->
                new NestedType.MapType(parameters.getFirst().type(), body.type());
            case FILTER, SORT -> collection.type();
            case EXISTS -> Primitive.BOOLEAN;
            case FOLD -> fold.getLast().type();
        };
    }

    @Override
    public List<Expr> children() {
        return Lists.concat(List.of(collection, body), fold);
    }

    @Override
    public Expr withChildren(List<Expr> children) {
        return new HigherOrder(
                kind, children.get(0), parameters, children.get(1), children.subList(2, children.size()));
    }

    /// How it reads in a printed plan, given how its parts do.
    public String describe(Function<Expr, String> printer) {
        return kind.name().toLowerCase(Locale.ROOT) + "(" + printer.apply(collection) + ", ("
                + String.join(", ", Lists.map(parameters, printer)) + ") -> "
                + String.join(", ", Lists.map(children().subList(1, children().size()), printer)) + ")";
    }
}
