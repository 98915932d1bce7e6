package dev.ingot.planner.optimizer.lowering;

import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.tree.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Collects the expressions that an aggregation needs of its input, giving each distinct one a fresh column.
final class InputColumns {
    private final AttributeIds ids;
    private final List<Assignment> assignments = new ArrayList<>();
    private final Map<Expr, Attribute> known = new HashMap<>();

    InputColumns(AttributeIds ids) {
        this.ids = ids;
    }

    Attribute add(Expr value) {
        Attribute column = value.isDeterministic() ? known.get(value) : null;
        if (column == null) {
            column = ids.freshFor(value);
            known.put(value, column);
            assignments.add(new Assignment(column, value));
        }
        return column;
    }

    /// The call, reading columns. An argument that can fail is computed only for the rows that pass the filter.
    AggregateCall add(AggregateCall call) {
        Expr filter = call.filter();

        List<Expr> arguments = Lists.map(
                call.arguments(), argument -> add(argument.canFail() ? Exprs.onlyIf(filter, argument) : argument));
        return new AggregateCall(
                call.target(),
                call.function(),
                arguments,
                call.distinct(),
                filter.equals(Literal.TRUE) ? filter : add(filter));
    }

    List<Assignment> assignments() {
        return List.copyOf(assignments);
    }
}
