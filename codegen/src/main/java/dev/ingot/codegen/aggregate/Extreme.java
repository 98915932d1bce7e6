package dev.ingot.codegen.aggregate;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.expression.Row;
import dev.ingot.codegen.layout.RowField;
import dev.ingot.codegen.layout.RowFormat;
import dev.ingot.codegen.value.Comparisons;
import dev.ingot.codegen.value.Form;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.codegen.value.Support;
import dev.ingot.planner.expr.Expr;
import dev.ingot.runtime.type.CompareOp;
import java.util.Optional;
import java.util.function.UnaryOperator;

/// Keeps the least or the greatest value.
record Extreme(Expr argument, RowField best, Shape shape, boolean least) implements Accumulator {
    static Extreme of(Expr argument, Shape values, boolean least, RowFormat format) {
        Shape result = values.asStable().unordered();
        return new Extreme(argument, format.add(result.orNull(true)), result, least);
    }

    @Override
    public void update(Row row, Code group) {
        offer(row, group, row.evaluate(argument, shape));
    }

    @Override
    public boolean updateByKernel(ColumnFolds folds, Code group) {
        Optional<SqlValue> found = folds.extreme(argument, least, best.read(folds.batch(), group));
        found.ifPresent(value -> offer(folds.batch(), group, value));
        return found.isPresent();
    }

    @Override
    public Accumulator withFields(UnaryOperator<RowField> change) {
        return new Extreme(argument, change.apply(best), shape, least);
    }

    @Override
    public void merge(Row row, Code group, Code other) {
        offer(row, group, best.read(row, other));
    }

    @Override
    public SqlValue read(Row row, Code group) {
        SqlValue value = best.read(row, group);
        return shape.nullable() ? value : value.notNull();
    }

    private void offer(Row outer, Code group, SqlValue offered) {
        Row row = outer.when(offered.isNotNull());
        SqlValue value = offered.notNull();
        SqlValue old = best.read(row, group);
        if (shape.form() == Form.INTEGER || shape.form() == Form.CODE) {
            // In small groups a branch here would be as good as random.
            Code rival = old.isNull().choose(value.first(), old.first());
            best.write(
                    row,
                    group,
                    new SqlValue(
                            value.shape(),
                            Code.FALSE,
                            Code.call(Support.class, least ? "least" : "greatest", rival, value.first())));
        } else {
            best.keep(
                    row.when(
                            old.isNull().or(Comparisons.holds(least ? CompareOp.LESS : CompareOp.GREATER, value, old))),
                    group,
                    value);
        }
    }
}
