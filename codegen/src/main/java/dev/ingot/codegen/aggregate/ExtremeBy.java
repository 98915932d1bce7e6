package dev.ingot.codegen.aggregate;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.expression.Row;
import dev.ingot.codegen.layout.RowField;
import dev.ingot.codegen.layout.RowFormat;
import dev.ingot.codegen.value.Comparisons;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.planner.expr.Expr;
import dev.ingot.runtime.type.CompareOp;
import java.util.List;

/// Keeps the value of the row with the least or the greatest key. Of rows with equal keys the later wins.
record ExtremeBy(Expr argument, Expr key, RowField value, RowField best, CompareOp wins) implements Accumulator {
    static ExtremeBy of(List<Expr> arguments, Shape values, Shape keys, boolean least, RowFormat format) {
        return new ExtremeBy(
                arguments.getFirst(),
                arguments.getLast(),
                format.add(values.asStable().orNull(true)),
                format.add(keys.asStable().orNull(true)),
                least ? CompareOp.LESS_OR_EQUAL : CompareOp.GREATER_OR_EQUAL);
    }

    @Override
    public void update(Row row, Code group) {
        Row winner = offer(row, group, row.evaluate(key, best.shape()));
        value.keep(winner, group, winner.evaluate(argument));
    }

    @Override
    public void merge(Row row, Code group, Code other) {
        Row winner = offer(row, group, best.read(row, other));
        value.write(winner, group, value.read(winner, other));
    }

    @Override
    public Shape shape() {
        return value.shape();
    }

    @Override
    public SqlValue read(Row row, Code group) {
        return value.read(row, group);
    }

    /// Gives the row where the key has won.
    private Row offer(Row outer, Code group, SqlValue offered) {
        Row row = outer.when(offered.isNotNull());
        SqlValue old = best.read(row, group);
        Row winner = row.when(old.isNull().or(Comparisons.holds(wins, offered.notNull(), old)));
        best.keep(winner, group, offered.notNull());
        return winner;
    }
}
