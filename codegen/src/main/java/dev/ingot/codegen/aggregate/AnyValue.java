package dev.ingot.codegen.aggregate;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.expression.Row;
import dev.ingot.codegen.layout.RowField;
import dev.ingot.codegen.layout.RowFlag;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.planner.expr.Expr;

/// Keeps the first value that a group is given. For later rows the argument is not even read.
record AnyValue(Expr argument, RowField value, RowFlag taken) implements Accumulator {
    @Override
    public void update(Row row, Code group) {
        Row first = row.when(taken.isSet(group).not());
        take(first, group, first.evaluate(argument));
    }

    @Override
    public void merge(Row row, Code group, Code other) {
        Row first = row.when(taken.isSet(group).not().and(taken.isSet(other)));
        take(first, group, value.read(first, other));
    }

    @Override
    public Shape shape() {
        return value.shape();
    }

    @Override
    public SqlValue read(Row row, Code group) {
        return value.read(row, group);
    }

    private void take(Row row, Code group, SqlValue first) {
        value.keep(row, group, first);
        taken.set(row.block(), group, Code.TRUE);
    }
}
