package dev.ingot.codegen.aggregate;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.expression.ColumnReader;
import dev.ingot.codegen.expression.Row;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.host.JavaAggregator;
import dev.ingot.runtime.type.Primitive;
import java.util.List;

/// A state that is an object of the host's. Rows are added by a call like that of any scalar function in Java.
record ObjectState(JavaAggregator aggregator, RuntimeState handle) implements Accumulator {
    @Override
    public void update(Row outer, Code group) {
        Row row = handle.whereNoneIsNull(outer);
        SqlValue opened = new SqlValue(
                Shape.of(Primitive.BIGINT),
                Code.FALSE,
                row.block().let("handle", handle.call(row, group, "open", List.of())));
        List<Expr> operands = Lists.concat(
                List.of(row.columns().add(new ColumnReader(opened.shape(), _ -> opened))), handle.arguments());
        row.evaluate(new Call(aggregator.add().bind(Lists.map(operands, Expr::type)), operands));
    }

    @Override
    public void merge(Row row, Code group, Code other) {
        handle.merge(row, group, other);
    }

    @Override
    public Shape shape() {
        return handle.shape();
    }

    @Override
    public SqlValue read(Row row, Code group) {
        return handle.read(row, group);
    }
}
