package dev.ingot.codegen.expression;

import dev.ingot.codegen.code.Code;
import dev.ingot.codegen.value.Comparisons;
import dev.ingot.codegen.value.Shape;
import dev.ingot.codegen.value.SqlValue;
import dev.ingot.planner.expr.AnalysisExpr;
import dev.ingot.planner.expr.And;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Case;
import dev.ingot.planner.expr.Coalesce;
import dev.ingot.planner.expr.Comparison;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.HigherOrder;
import dev.ingot.planner.expr.InList;
import dev.ingot.planner.expr.Invocation;
import dev.ingot.planner.expr.IsNull;
import dev.ingot.planner.expr.LambdaVariable;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Not;
import dev.ingot.planner.expr.NullSafeEqual;
import dev.ingot.planner.expr.Or;
import dev.ingot.runtime.type.CompareOp;
import java.util.List;
import java.util.Optional;

/// Generates the code for one expression node; [Row#evaluate] does its operands.
final class ExprCompiler {
    private ExprCompiler() {}

    static SqlValue compile(Expr expr, Row row) {
        Optional<Attribute> coded = DictionaryMemo.column(expr, row.columns());
        return coded.isPresent() ? DictionaryMemo.compile(expr, coded.get(), row) : compileDirectly(expr, row);
    }

    static SqlValue compileDirectly(Expr expr, Row row) {
        return switch (expr) {
            case Attribute attribute -> row.columns().reader(attribute).read().apply(row);
            case Literal literal -> Literals.compile(literal, row);
            case Invocation invocation -> Calls.compile(invocation, row);
            case Comparison(CompareOp op, Expr left, Expr right) ->
                compare(op, row.evaluate(left), row.evaluate(right), row);
            case NullSafeEqual(Expr left, Expr right) -> {
                Shape common = row.columns().shape(left).merge(row.columns().shape(right));
                yield SqlValue.ofBoolean(
                        Code.FALSE, Comparisons.same(row.evaluate(left, common), row.evaluate(right, common)));
            }
            case Not(Expr operand) -> {
                SqlValue value = row.evaluate(operand);
                yield SqlValue.ofBoolean(value.isNull(), value.first().not());
            }
            case IsNull(Expr operand) ->
                SqlValue.ofBoolean(Code.FALSE, row.evaluate(operand).isNull());
            case And(List<Expr> terms) -> Branching.junction(terms, false, row, Row::evaluate);
            case Or(List<Expr> terms) -> Branching.junction(terms, true, row, Row::evaluate);
            case InList list -> InLists.compile(list, row);
            case Case choice -> Branching.choose(choice, row);
            case Coalesce coalesce -> Branching.coalesce(coalesce, row);
            case HigherOrder loop -> Lambdas.compile(loop, row);
            case LambdaVariable _, AnalysisExpr _ -> throw Shapes.unplanned(expr);
        };
    }

    static SqlValue compare(CompareOp op, SqlValue left, SqlValue right, Row row) {
        Shape common = left.shape().merge(right.shape());
        return SqlValue.ofBoolean(
                left.isNull().or(right.isNull()),
                Comparisons.holds(op, Conversions.convert(row, left, common), Conversions.convert(row, right, common)));
    }
}
