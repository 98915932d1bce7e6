package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.AnalysisExpr;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Case;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.Span;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import java.util.List;

/// `grouping(key)` or `grouping_id(keys)`, until the grouping sets that it asks about are known.
///
/// @param wholeId whether it is `grouping_id`
record GroupingFunction(boolean wholeId, List<Expr> children, Span span) implements AnalysisExpr {
    static QueryException misplaced() {
        return new QueryException(
                AnalysisErrors.INVALID_EXPRESSION,
                "grouping and grouping_id can be used only on the result of GROUPING SETS, ROLLUP or CUBE");
    }

    /// Its value, from the id in which the first key has the highest bit.
    Expr read(Attribute groupingId, List<Meaning> keys, TypeCoercion coercion) {
        List<Meaning> asked = Lists.map(children, Meaning::of);
        if (wholeId) {
            if (!asked.isEmpty() && !asked.equals(keys)) {
                throw mismatch("the arguments of grouping_id must be all the grouping keys, in order");
            }
            return groupingId;
        }
        int key = keys.indexOf(asked.getFirst());
        if (key < 0) {
            throw mismatch("the argument of grouping must be a grouping key");
        }
        Expr bit =
                coercion.call("&", List.of(groupingId, new Literal(1L << (keys.size() - 1 - key), Primitive.BIGINT)));
        return new Case(
                List.of(Predicates.equal(bit, new Literal(0L, Primitive.BIGINT))),
                List.of(new Literal(0, Primitive.TINYINT)),
                new Literal(1, Primitive.TINYINT));
    }

    private QueryException mismatch(String reason) {
        return new QueryException(AnalysisErrors.NOT_GROUPED, reason).at(span);
    }

    @Override
    public DataType type() {
        return wholeId ? Primitive.BIGINT : Primitive.TINYINT;
    }

    @Override
    public Expr withChildren(List<Expr> children) {
        return new GroupingFunction(wholeId, children, span);
    }

    @Override
    public String describe(List<String> children) {
        return (wholeId ? "grouping_id(" : "grouping(") + String.join(", ", children) + ")";
    }
}
