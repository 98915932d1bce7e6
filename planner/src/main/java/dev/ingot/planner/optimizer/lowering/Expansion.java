package dev.ingot.planner.optimizer.lowering;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.plan.Expand;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.tree.Lists;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;

/// Builds an [Expand] column by column.
final class Expansion {
    private final Plan input;
    private final List<Integer> copies;
    private final AttributeIds ids;
    private final Map<List<Expr>, Attribute> columns = new LinkedHashMap<>();

    Expansion(Plan input, int copies, AttributeIds ids) {
        this.input = input;
        this.copies = Lists.indexes(copies);
        this.ids = ids;
    }

    /// A column with the given value in each copy of a row.
    Attribute column(String name, IntFunction<Expr> valueInCopy) {
        List<Expr> values = Lists.map(copies, valueInCopy::apply);
        return columns.computeIfAbsent(
                values, _ -> ids.fresh(name, values.getFirst().type()));
    }

    Expr inEveryCopy(Expr value) {
        return value instanceof Literal ? value : inCopies(value, _ -> true);
    }

    /// A column that is `value` in some copies and NULL in the others.
    Attribute inCopies(Expr value, IntPredicate isKept) {
        return column(AttributeIds.nameFor(value), copy -> isKept.test(copy) ? value : Literal.nullOf(value.type()));
    }

    Expand build() {
        List<List<Expr>> values = List.copyOf(columns.keySet());
        return new Expand(
                input,
                Lists.map(copies, copy -> Lists.map(values, column -> column.get(copy))),
                List.copyOf(columns.values()));
    }
}
