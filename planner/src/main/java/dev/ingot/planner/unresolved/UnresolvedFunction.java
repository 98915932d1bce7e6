package dev.ingot.planner.unresolved;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.SortOrder;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.Span;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A call of a scalar or aggregate function.
///
/// @param name in lower case
/// @param filter the condition of `FILTER (WHERE ...)`
/// @param withinGroup the keys of `WITHIN GROUP (ORDER BY ...)`, or none
/// @param respectsNulls whether it is followed by `RESPECT NULLS`
public record UnresolvedFunction(
        String name,
        List<Expr> arguments,
        boolean distinct,
        @Nullable Expr filter,
        List<SortOrder> withinGroup,
        boolean respectsNulls,
        Span span)
        implements UnresolvedExpr {

    public UnresolvedFunction(String name, List<Expr> arguments, Span span) {
        this(name, arguments, false, null, span);
    }

    public UnresolvedFunction(String name, List<Expr> arguments, boolean distinct, @Nullable Expr filter, Span span) {
        this(name, arguments, distinct, filter, List.of(), false, span);
    }

    public UnresolvedFunction withArguments(List<Expr> others) {
        return new UnresolvedFunction(name, others, distinct, filter, withinGroup, respectsNulls, span);
    }

    @Override
    public List<Expr> children() {
        List<Expr> operands =
                withinGroup.isEmpty() ? arguments : Lists.concat(arguments, Lists.map(withinGroup, SortOrder::key));
        return filter == null ? operands : Lists.concat(operands, List.of(filter));
    }

    @Override
    public Expr withChildren(List<Expr> children) {
        Iterator<Expr> keys = children.listIterator(arguments.size());
        return new UnresolvedFunction(
                name,
                children.subList(0, arguments.size()),
                distinct,
                filter == null ? null : children.getLast(),
                Lists.map(withinGroup, order -> order.map(_ -> keys.next())),
                respectsNulls,
                span);
    }

    @Override
    public String describe(List<String> children) {
        String call =
                name + (distinct ? "(DISTINCT " : "(") + String.join(", ", children.subList(0, arguments.size())) + ")";
        return filter == null ? call : call + " FILTER (WHERE " + children.getLast() + ")";
    }
}
