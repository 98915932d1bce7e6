package dev.ingot.planner.expr;

import dev.ingot.planner.tree.Lists;
import java.util.List;
import java.util.function.UnaryOperator;

/// An aggregate over each group's rows, or over those for which `filter` is true. Its result is `target`.
public record AggregateCall(
        Attribute target, AggregateFunction function, List<Expr> arguments, boolean distinct, Expr filter) {
    public AggregateCall(Attribute target, AggregateFunction function, List<Expr> arguments) {
        this(target, function, arguments, false, Literal.TRUE);
    }

    /// Its arguments, and then its filter.
    public List<Expr> operands() {
        return Lists.concat(arguments, List.of(filter));
    }

    public AggregateCall map(UnaryOperator<Expr> rewrite) {
        return new AggregateCall(target, function, Lists.map(arguments, rewrite), distinct, rewrite.apply(filter));
    }

    public AggregateCall withTarget(Attribute other) {
        return new AggregateCall(other, function, arguments, distinct, filter);
    }

    public boolean isDeterministic() {
        return filter.isDeterministic() && Lists.all(arguments, Expr::isDeterministic);
    }
}
