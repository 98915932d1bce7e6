package dev.ingot.planner.plan;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.tree.Lists;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/// What gives a row for each element of an array, or for each entry of a map.
///
/// @param outer whether a collection that is empty or NULL still gives a row, of NULLs
/// @param position counts from 0
/// @param parts the element, or the key and the value
public record Generator(Expr collection, boolean outer, Attribute position, List<Attribute> parts) {
    public List<Attribute> output() {
        return Lists.concat(List.of(position), parts);
    }

    public Generator over(Expr other) {
        return new Generator(other, outer, position, parts);
    }

    public Generator renamed(UnaryOperator<Attribute> rename) {
        return new Generator(collection, outer, rename.apply(position), Lists.map(parts, rename));
    }

    public String describe(Function<Expr, String> printer) {
        return "Generate " + (outer ? "outer " : "") + Lists.map(output(), printer) + " of "
                + printer.apply(collection);
    }
}
