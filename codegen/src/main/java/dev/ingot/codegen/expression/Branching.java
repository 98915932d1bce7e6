package dev.ingot.codegen.expression;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.code.Variable;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.codegen.value.ValueVariable;
import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Case;
import dev.ingot.planner.expr.Coalesce;
import dev.ingot.planner.expr.Expr;
import dev.ingot.runtime.type.Carrier;
import java.util.List;
import java.util.function.BiFunction;

/// Expressions that evaluate only some of their operands. Each is a flat run of guarded statements, however many
/// operands there are, and operands that are cheap and safe are evaluated regardless, to spare a branch.
final class Branching {
    private static final int CHEAP_WEIGHT = 40;

    private Branching() {}

    /// OR if `decisive` is true, else AND.
    static SqlValue junction(List<Expr> terms, boolean decisive, Row row, BiFunction<Row, Expr, SqlValue> evaluate) {
        Variable decided = row.block().declare("decided", Code.FALSE);
        Variable unknown = row.block().declare("unknown", Code.FALSE);
        boolean nullable = false;
        for (int i = 0; i < terms.size(); i++) {
            Row reached = i == 0 || isCheap(terms.get(i), row.columns()) ? row : row.when(decided.not());
            SqlValue term = evaluate.apply(reached, terms.get(i));
            reached.block()
                    .assign(
                            decided,
                            decided.or(term.isNotNull()
                                    .and(decisive ? term.first() : term.first().not())));
            if (!term.isNull().equals(Code.FALSE)) {
                reached.block().assign(unknown, unknown.or(term.isNull()));
                nullable = true;
            }
        }
        return SqlValue.ofBoolean(
                nullable ? unknown.and(decided.not()) : Code.FALSE, decisive ? decided : decided.not());
    }

    static SqlValue choose(Case choice, Row row) {
        Shape shape = row.columns().shape(choice);
        if (choice.conditions().size() == 1
                && isCheap(choice.results().getFirst(), row.columns())
                && isCheap(choice.otherwise(), row.columns())) {
            Code condition =
                    row.block().let("condition", row.test(choice.conditions().getFirst()));
            SqlValue then = row.evaluate(choice.results().getFirst(), shape);
            SqlValue otherwise = row.evaluate(choice.otherwise(), shape);
            return new SqlValue(
                    shape,
                    shape.nullable() ? condition.choose(then.isNull(), otherwise.isNull()) : Code.FALSE,
                    condition.choose(then.first(), otherwise.first()),
                    shape.form().hasTwoParts() ? condition.choose(then.second(), otherwise.second()) : then.second());
        }
        ValueVariable result = new ValueVariable(row.block(), shape);
        Variable pending = row.block().declare("pending", Code.TRUE);
        for (int i = 0; i < choice.conditions().size(); i++) {
            Row reached = i == 0 ? row : row.when(pending);
            Row taken = reached.when(reached.test(choice.conditions().get(i)));
            result.assign(taken.block(), taken.evaluate(choice.results().get(i), shape));
            taken.block().assign(pending, Code.FALSE);
        }
        Row otherwise = row.when(pending);
        result.assign(otherwise.block(), otherwise.evaluate(choice.otherwise(), shape));
        return result.value();
    }

    static SqlValue coalesce(Coalesce coalesce, Row row) {
        Shape shape = row.columns().shape(coalesce);
        ValueVariable result = new ValueVariable(row.block(), shape);
        Variable pending = row.block().declare("pending", Code.TRUE);
        for (int i = 0; i < coalesce.operands().size(); i++) {
            Row reached = i == 0 ? row : row.when(pending);
            SqlValue value = reached.evaluate(coalesce.operands().get(i), shape);
            result.assign(reached.block(), value);
            reached.block().assign(pending, value.isNull());
        }
        return result.value();
    }

    private static boolean isCheap(Expr expr, Columns columns) {
        return !expr.canFail() && columns.weight(expr) <= CHEAP_WEIGHT && isPlain(expr, columns);
    }

    /// Whether it neither calls a function nor looks at a string's bytes.
    private static boolean isPlain(Expr expr, Columns columns) {
        if (DictionaryMemo.column(expr, columns).isPresent()) {
            return true;
        }
        return !(expr instanceof Call)
                && expr.type().carrier() != Carrier.BYTES
                && expr.children().stream().allMatch(child -> isPlain(child, columns));
    }
}
