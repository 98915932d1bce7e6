package dev.ingot.codegen.aggregate;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.expression.Row;
import dev.ingot.codegen.layout.RowField;
import dev.ingot.codegen.layout.RowFormat;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.planner.expr.Expr;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.type.Range;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/// Counts the rows in which no argument is NULL.
record Count(List<Expr> arguments, RowField total) implements Accumulator {
    static Count of(List<Expr> arguments, long maxRows, RowFormat format) {
        Range range = new Range(0, maxRows <= Integer.MAX_VALUE ? Integer.MAX_VALUE : Long.MAX_VALUE);
        return new Count(arguments, format.add(Shape.integer(Primitive.BIGINT, range)));
    }

    @Override
    public void update(Row row, Code group) {
        Code counts = Code.TRUE;
        for (Expr argument : arguments) {
            counts = counts.and(row.evaluate(argument).isNotNull());
        }
        add(row, group, counts.to(long.class));
    }

    @Override
    public boolean updateByKernel(ColumnFolds folds, Code group) {
        Optional<Code> rows = folds.count(arguments);
        rows.ifPresent(count -> add(folds.batch(), group, count));
        return rows.isPresent();
    }

    @Override
    public Accumulator withFields(UnaryOperator<RowField> change) {
        return new Count(arguments, change.apply(total));
    }

    @Override
    public void merge(Row row, Code group, Code other) {
        add(row, group, read(row, other).first());
    }

    @Override
    public Shape shape() {
        return total.shape();
    }

    @Override
    public SqlValue read(Row row, Code group) {
        return total.read(row, group);
    }

    private void add(Row row, Code group, Code rows) {
        total.write(
                row,
                group,
                new SqlValue(shape(), Code.FALSE, read(row, group).first().plus(rows)));
    }
}
