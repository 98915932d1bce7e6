package dev.ingot.codegen.expression;

import dev.ingot.codegen.code.Block;
import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.code.Variable;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.codegen.value.ValueVariable;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.HigherOrder;
import dev.ingot.planner.expr.LambdaVariable;
import dev.ingot.runtime.function.collection.Results;
import dev.ingot.runtime.nested.IndexSort;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Encoding;
import java.util.List;
import java.util.function.Consumer;

/// Compiles a [HigherOrder] to a loop, with the lambda's body inside it.
final class Lambdas {
    private final HigherOrder loop;
    /// The row, where the array is not NULL.
    private final Row row;
    private final Code array;
    private final Code count;
    private final Shape element;

    private Lambdas(HigherOrder loop, Row row, Code array) {
        this.loop = loop;
        this.row = row;
        this.array = array;
        this.count = row.block().let("count", Code.call(PackedArray.class, "count", array));
        this.element = anyValue(((NestedType.ArrayType) loop.array().type()).element());
    }

    /// The shape of a loop's result, and of a parameter.
    static Shape anyValue(DataType type) {
        return Shape.of(type).orNull(true);
    }

    static SqlValue compile(HigherOrder loop, Row row) {
        SqlValue array = row.evaluate(loop.array());
        ValueVariable result = new ValueVariable(row.block(), anyValue(loop.type()));
        Row present = row.when(array.isNotNull());
        hoist(loop.body(), present);
        Lambdas lambdas = new Lambdas(loop, present, array.first());
        result.assign(
                present.block(),
                switch (loop.kind()) {
                    case TRANSFORM ->
                        lambdas.collect(
                                each -> Parts.push(each.row(), each.row().evaluate(loop.body())));
                    case FILTER ->
                        lambdas.collect(each ->
                                Parts.push(each.row().when(each.row().test(loop.body())), each.element()));
                    case EXISTS -> lambdas.exists();
                    case FOLD -> lambdas.fold();
                    case SORT -> lambdas.sort();
                });
        return result.value();
    }

    /// Evaluates before the loop what is the same for every element, and harmless if there is none.
    private static void hoist(Expr expr, Row row) {
        if (LambdaVariable.isIn(expr) || expr.canFail() || !expr.isDeterministic()) {
            expr.children().forEach(child -> hoist(child, row));
        } else {
            row.evaluate(expr);
        }
    }

    private record Visit(Row row, SqlValue element) {}

    private Visit visit(Block body, Code index) {
        SqlValue value = element(body, index);
        SqlValue position = new SqlValue(anyValue(Primitive.INT), Code.FALSE, index.to(long.class));
        return new Visit(row.in(body, loop.parameters(), List.of(value, position)), value);
    }

    /// Every loop reads an element in each round, so this is also where a cancellation is seen.
    private SqlValue element(Block body, Code index) {
        body.run(row.context().invoke("countRound"));
        return Parts.element(row.in(body), array, index, element);
    }

    private SqlValue collect(Consumer<Visit> push) {
        Code mark = Parts.mark(row);
        Block.Loop each = row.block().countTo(count);
        push.accept(visit(each.body(), each.counter()));
        return arrayAbove(mark);
    }

    private SqlValue exists() {
        Variable index = row.block().declare("index", Code.ofInt(0));
        Variable found = row.block().declare("found", Code.FALSE);
        Variable unknown = row.block().declare("unknown", Code.FALSE);
        Block body = row.block().whileTrue(found.not().and(index.compare(CompareOp.LESS, count)));
        SqlValue answer = visit(body, index).row().evaluate(loop.body());
        body.assign(found, answer.isTrue());
        body.assign(unknown, unknown.or(answer.isNull()));
        body.assign(index, index.plus(1));
        return SqlValue.ofBoolean(unknown.and(found.not()), found);
    }

    private SqlValue fold() {
        Shape shape = anyValue(loop.body().type());
        ValueVariable state = new ValueVariable(row.block(), shape);
        state.assign(row.block(), row.evaluate(loop.fold().getFirst(), shape));
        Block.Loop each = row.block().countTo(count);
        Row step = row.in(each.body(), loop.parameters(), List.of(state.value(), element(each.body(), each.counter())));
        state.assign(each.body(), step.evaluate(loop.body(), shape));
        return row.in(row.block(), loop.parameters().subList(0, 1), List.of(state.value()))
                .evaluate(loop.fold().getLast(), anyValue(loop.type()));
    }

    private SqlValue sort() {
        Code sorter = row.invariant("sorter", row.program().object(IndexSort.class, _ -> new IndexSort()));
        row.block().run(sorter.invoke("start", count));
        Block body = row.block().whileTrue(sorter.invoke("hasPair"));
        List<SqlValue> pair = List.of(
                element(body, body.let("later", sorter.invoke("later"))),
                element(body, body.let("earlier", sorter.invoke("earlier"))));
        body.run(sorter.invoke(
                "answer",
                row.in(body, loop.parameters(), pair)
                        .evaluate(loop.body())
                        .first()
                        .to(int.class)));
        Code mark = Parts.mark(row);
        Block.Loop each = row.block().countTo(count);
        Parts.push(
                row.in(each.body()),
                element(each.body(), each.body().let("index", sorter.invoke("at", each.counter()))));
        return arrayAbove(mark);
    }

    private SqlValue arrayAbove(Code mark) {
        Encoding encoding = PackedArray.encoding(((NestedType.ArrayType) loop.type()).element());
        Code bound = row.invariant("encoding", row.program().constant(Encoding.class, encoding));
        Code address = row.block().let("array", Code.call(Results.class, "array", row.context(), mark, bound));
        return new SqlValue(
                Shape.of(loop.type()), Code.FALSE, address, row.context().member("length"));
    }
}
