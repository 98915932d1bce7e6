package dev.ingot.planner.unresolved;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.SortOrder;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.Span;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// The clauses of a SELECT that can read each other's names, and so are resolved together.
public record UnresolvedSelect(
        Plan input,
        boolean distinct,
        List<Item> items,
        @Nullable GroupBy groupBy,
        @Nullable Expr having,
        @Nullable Expr qualify,
        List<SortOrder> orderBy,
        Span span)
        implements UnaryUnresolvedPlan {
    public record Item(Expr value, @Nullable String alias) {}

    /// `SELECT * FROM input`.
    public static UnresolvedSelect all(Plan input, Span span) {
        Item star = new Item(new UnresolvedStar(List.of(), List.of(), span), null);
        return new UnresolvedSelect(input, false, List.of(star), null, null, null, List.of(), span);
    }

    @Override
    public Plan withInput(Plan input) {
        return new UnresolvedSelect(input, distinct, items, groupBy, having, qualify, orderBy, span);
    }

    public UnresolvedSelect withItems(List<Item> items) {
        return new UnresolvedSelect(input, distinct, items, groupBy, having, qualify, orderBy, span);
    }

    public UnresolvedSelect withOrderBy(List<SortOrder> orderBy) {
        return new UnresolvedSelect(input, distinct, items, groupBy, having, qualify, orderBy, span);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expr> rewrite) {
        return new UnresolvedSelect(
                input,
                distinct,
                Lists.map(items, item -> new Item(rewrite.apply(item.value()), item.alias())),
                groupBy == null ? null : groupBy.map(rewrite),
                having == null ? null : rewrite.apply(having),
                qualify == null ? null : rewrite.apply(qualify),
                Lists.map(orderBy, order -> order.map(rewrite)),
                span);
    }

    @Override
    public String describe(Function<Expr, String> printer) {
        StringBuilder line = new StringBuilder(distinct ? "UnresolvedSelect distinct " : "UnresolvedSelect ");
        line.append(Lists.map(
                items, item -> printer.apply(item.value()) + (item.alias() == null ? "" : " AS " + item.alias())));
        if (groupBy != null) {
            line.append(" keys=").append(Lists.map(groupBy.keys(), printer));
            line.append(groupBy.sets().isEmpty() ? "" : " sets=" + groupBy.sets());
        }
        if (having != null) {
            line.append(" having=").append(printer.apply(having));
        }
        if (qualify != null) {
            line.append(" qualify=").append(printer.apply(qualify));
        }
        if (!orderBy.isEmpty()) {
            line.append(" order=")
                    .append(Lists.map(
                            orderBy, order -> printer.apply(order.key()) + (order.ascending() ? "" : " DESC")));
        }
        return line.toString();
    }
}
