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
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.collection.Results;
import dev.ingot.runtime.nested.IndexSort;
import dev.ingot.runtime.nested.PackedArray;
import dev.ingot.runtime.nested.PackedStruct;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.List;

/// Compiles a [HigherOrder] to a loop, with the lambda's body inside it.
final class Lambdas {
    private final HigherOrder loop;
    /// The row, where the collection is not NULL.
    private final Row row;
    private final Code collection;
    /// The array, or those of one length that make up the collection.
    private final List<Parts.Elements> arrays;
    private final Code count;

    private Lambdas(HigherOrder loop, Row row, Code collection) {
        this.loop = loop;
        this.row = row;
        this.collection = collection;
        PackedStruct layout = PackedStruct.ofAny(loop.collection().type());
        this.arrays = layout == null
                ? List.of(elements(collection, loop.collection().type()))
                : Lists.map(
                        Lists.indexes(layout.fields()),
                        side -> elements(side(side, "address"), layout.types().get(side)));
        this.count = row.block()
                .let(
                        "count",
                        Code.call(PackedArray.class, "count", arrays.getFirst().array()));
        row.block().run(row.context().invoke("countRounds", count));
    }

    private Parts.Elements elements(Code array, DataType type) {
        return Parts.Elements.of(row, array, anyValue(((NestedType.ArrayType) type).element()));
    }

    /// The `address` or the `length` of one of the collection's arrays.
    private Code side(int side, String property) {
        int offset = PackedStruct.of((NestedType) loop.collection().type()).offset(side);
        return Code.call(PackedStruct.class, property, collection, Code.ofInt(offset));
    }

    /// The shape of a loop's result, and of a parameter.
    static Shape anyValue(DataType type) {
        return Shape.of(type).orNull(true);
    }

    static SqlValue compile(HigherOrder loop, Row row) {
        SqlValue collection = row.evaluate(loop.collection());
        ValueVariable result = new ValueVariable(row.block(), anyValue(loop.type()));
        Row present = row.when(collection.isNotNull());
        hoist(loop.body(), present);
        Lambdas lambdas = new Lambdas(loop, present, collection.first());
        result.assign(
                present.block(),
                switch (loop.kind()) {
                    case TRANSFORM -> lambdas.transform();
                    case TRANSFORM_KEYS -> lambdas.map(lambdas.transform(), lambdas.unchanged(1));
                    case TRANSFORM_VALUES -> lambdas.map(lambdas.unchanged(0), lambdas.transform());
                    case FILTER -> loop.type() instanceof NestedType.MapType ? lambdas.filterMap() : lambdas.filter();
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

    /// @param arguments an element of each array, and their index
    private record Visit(Row row, List<SqlValue> arguments) {}

    private Visit visit(Block body, Code index) {
        poll(body, index);
        List<SqlValue> arguments = new ArrayList<>(Lists.map(arrays, array -> array.at(row.in(body), index)));
        arguments.add(new SqlValue(anyValue(Primitive.INT), Code.FALSE, index.to(long.class)));
        return new Visit(row.in(body, loop.parameters(), arguments), arguments);
    }

    private Visit visitEach() {
        Block.Loop each = row.block().countTo(count);
        return visit(each.body(), each.counter());
    }

    private static void poll(Block body, Code index) {
        body.run(Code.call(FunctionContext.class, "pollAt", index));
    }

    private SqlValue element(Block body, Code index) {
        return arrays.getFirst().at(row.in(body), index);
    }

    private ArrayCollector collectElements() {
        return ArrayCollector.start(row, arrays.getFirst().shape().type(), count);
    }

    private SqlValue transform() {
        ArrayCollector results = ArrayCollector.start(row, loop.body().type(), count);
        Row each = visitEach().row();
        results.offer(each, each.evaluate(loop.body()), Code.TRUE);
        return results.finish(row);
    }

    private SqlValue filter() {
        ArrayCollector kept = collectElements();
        Visit each = visitEach();
        kept.offer(each.row(), each.arguments().getFirst(), each.row().test(loop.body()));
        return kept.finish(row);
    }

    private SqlValue filterMap() {
        Code mark = Parts.mark(row);
        Visit each = visitEach();
        Row kept = each.row().when(each.row().test(loop.body()));
        each.arguments().subList(0, 2).forEach(part -> Parts.push(kept, part));
        List<Code> encodings = Lists.map(
                arrays,
                array -> Parts.encoding(row, PackedArray.encoding(array.shape().type())));
        return Parts.result(
                row,
                Shape.of(loop.type()),
                Code.call(Results.class, "entries", row.context(), mark, encodings.getFirst(), encodings.getLast()));
    }

    /// The keys or the values of the collection.
    private SqlValue unchanged(int side) {
        Shape shape = Shape.of(((NestedType) loop.type()).part(side));
        return new SqlValue(shape, Code.FALSE, arrays.get(side).array(), side(side, "length"));
    }

    private SqlValue map(SqlValue keys, SqlValue values) {
        return Parts.result(
                row,
                Shape.of(loop.type()),
                Code.call(
                        Results.class,
                        "map",
                        row.context(),
                        keys.first(),
                        keys.second(),
                        values.first(),
                        values.second()));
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
        poll(each.body(), each.counter());
        Row step = row.in(each.body(), loop.parameters(), List.of(state.value(), element(each.body(), each.counter())));
        state.assign(each.body(), step.evaluate(loop.body(), shape));
        return row.in(row.block(), loop.parameters().subList(0, 1), List.of(state.value()))
                .evaluate(loop.fold().getLast(), anyValue(loop.type()));
    }

    private SqlValue sort() {
        Code sorter = row.invariant("sorter", row.program().object(IndexSort.class, _ -> new IndexSort()));
        row.block().run(sorter.invoke("start", count));
        Block body = row.block().whileTrue(sorter.invoke("hasPair"));
        body.run(row.context().invoke("countRounds", Code.ofInt(1)));
        List<SqlValue> pair = List.of(
                element(body, body.let("later", sorter.invoke("later"))),
                element(body, body.let("earlier", sorter.invoke("earlier"))));
        body.run(sorter.invoke(
                "answer",
                row.in(body, loop.parameters(), pair)
                        .evaluate(loop.body())
                        .first()
                        .to(int.class)));
        ArrayCollector sorted = collectElements();
        Block.Loop each = row.block().countTo(count);
        Code index = each.body().let("index", sorter.invoke("at", each.counter()));
        sorted.offer(row.in(each.body()), element(each.body(), index), Code.TRUE);
        return sorted.finish(row);
    }
}
