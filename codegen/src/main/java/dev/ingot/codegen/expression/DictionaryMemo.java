package dev.ingot.codegen.expression;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.code.Variable;
import dev.ingot.codegen.value.Form;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.codegen.value.Storage;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Comparison;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.InList;
import dev.ingot.planner.expr.Invocation;
import dev.ingot.planner.expr.LambdaVariable;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.vector.Encoding;
import java.util.Optional;
import java.util.Set;

/// Evaluates a predicate or a call on one dictionary column once for each entry, when a row first has it, so that an
/// entry which no row reaches raises no error.
public final class DictionaryMemo {
    private static final int FALSE = 1;
    private static final int TRUE = 2;
    private static final int NULL = 3;

    /// A larger table of values takes longer to clear than a selective query does to run.
    private static final int MOST_VALUES = 1 << 15;

    private DictionaryMemo() {}

    /// The one column that an expression depends on, if that is dictionary-coded.
    static Optional<Attribute> column(Expr expr, Columns columns) {
        if (!(expr instanceof Comparison || expr instanceof InList || expr instanceof Invocation)) {
            return Optional.empty();
        }
        Set<Attribute> references = expr.references();
        return references.size() == 1 && !LambdaVariable.isIn(expr) && expr.isDeterministic()
                ? references.stream()
                        .findFirst()
                        .filter(column -> columns.shape(column).form() == Form.CODE)
                        .filter(column -> expr.type() == Primitive.BOOLEAN
                                || columns.shape(column).range().max() < MOST_VALUES)
                : Optional.empty();
    }

    /// The row's place in a new table of the thread's own, which has `width` zero bytes for NULL and for each entry.
    public static Code slot(Row row, Expr coded, int width) {
        SqlValue code = row.evaluate(coded);
        long bytes = (row.columns().shape(coded).range().max() + 2) * width;
        Code memo = row.invariant(
                "memo",
                row.program()
                        .number(workspace -> workspace.resources().allocator().allocateZeroed(bytes)));
        return row.block()
                .let(
                        "slot",
                        memo.element(
                                code.isNull()
                                        .choose(Code.ofLong(0), code.first().plus(1)),
                                width));
    }

    static SqlValue compile(Expr expr, Attribute column, Row row) {
        return expr.type() == Primitive.BOOLEAN ? truth(expr, column, row) : value(expr, column, row);
    }

    /// A slot is the value, and then a byte that is 0, `TRUE` if the value is there, or `NULL`.
    private static SqlValue value(Expr expr, Attribute column, Row row) {
        Shape shape = row.columns().shape(expr);
        Encoding encoding = shape.narrowestEncoding();
        Code slot = slot(row, column, encoding.width() + 1);
        Code state = slot.plus(encoding.width());
        Row first = row.when(Storage.integer(Encoding.INT8, state).isZero());
        SqlValue value = Conversions.convert(
                first, ExprCompiler.compileDirectly(expr, first).let(first.block(), "value"), shape);
        Storage.store(first.block(), encoding, slot, first.keep(value));
        Storage.put(first.block(), Encoding.INT8, state, value.isNull().choose(Code.ofInt(NULL), Code.ofInt(TRUE)));
        Code isNull =
                shape.nullable() ? Storage.integer(Encoding.INT8, state).isEqualTo(Code.ofLong(NULL)) : Code.FALSE;
        return Storage.load(row.block(), encoding, slot, shape, isNull);
    }

    private static SqlValue truth(Expr predicate, Attribute column, Row row) {
        Code slot = slot(row, column, Byte.BYTES);
        Variable answer = row.block().declare("answer", Storage.integer(Encoding.INT8, slot));

        Row first = row.when(answer.isZero());
        SqlValue value = ExprCompiler.compileDirectly(predicate, first);
        first.block()
                .assign(
                        answer,
                        value.isNull()
                                .choose(Code.ofInt(NULL), value.first().choose(Code.ofInt(TRUE), Code.ofInt(FALSE))));
        Storage.put(first.block(), Encoding.INT8, slot, answer);
        return SqlValue.ofBoolean(
                value.isNull().equals(Code.FALSE) ? Code.FALSE : answer.isEqualTo(Code.ofInt(NULL)),
                answer.isEqualTo(Code.ofInt(TRUE)));
    }
}
