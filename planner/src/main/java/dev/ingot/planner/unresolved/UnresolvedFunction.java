package dev.ingot.planner.unresolved;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A call of a scalar or aggregate function.
///
/// @param name in lower case
/// @param filter the condition of `FILTER (WHERE ...)`
public record UnresolvedFunction(
        String name,
        List<Expr> arguments,
        boolean distinct,
        @Nullable Expr filter,
        Span span) implements UnresolvedExpr {
    public UnresolvedFunction(String name, List<Expr> arguments, Span span) {
        this(name, arguments, false, null, span);
    }

    @Override
    public List<Expr> children() {
        return filter == null ? arguments : Lists.concat(arguments, List.of(filter));
    }

    @Override
    public Expr withChildren(List<Expr> children) {
        return new UnresolvedFunction(
                name,
                children.subList(0, arguments.size()),
                distinct,
                filter == null ? null : children.getLast(),
                span);
    }

    @Override
    public String describe(List<String> children) {
        String call =
                name + (distinct ? "(DISTINCT " : "(") + String.join(", ", children.subList(0, arguments.size())) + ")";
        return filter == null ? call : call + " FILTER (WHERE " + children.getLast() + ")";
    }
}
