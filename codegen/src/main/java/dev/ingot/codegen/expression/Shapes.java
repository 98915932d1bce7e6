package dev.ingot.codegen.expression;

import dev.ingot.codegen.value.Form;
import dev.ingot.codegen.value.Shape;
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
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.ResultRanges;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.type.Primitive;
import java.util.List;

/// Works out what is guaranteed of an expression's value, without generating its code.
final class Shapes {
    private Shapes() {}

    static Shape of(Expr expr, Columns columns) {
        if (expr instanceof Attribute attribute) {
            return columns.reader(attribute).shape();
        }
        List<Shape> operands = Lists.map(expr.children(), columns::shape);
        return switch (expr) {
            case Literal literal -> Literals.shape(literal);
            case Invocation invocation ->
                InlineMath.plan(invocation, operands)
                        .map(InlineMath.Formula::shape)
                        .orElseGet(() -> ofCall(invocation.function(), operands));
            case HigherOrder _, LambdaVariable _ -> Lambdas.anyValue(expr.type());
            case IsNull _, NullSafeEqual _ -> Shape.of(Primitive.BOOLEAN);
            case Comparison _, And _, Or _, Not _, InList _ ->
                Shape.of(Primitive.BOOLEAN).orNull(Lists.any(operands, Shape::nullable));
            case Case choice -> merge(operands.subList(choice.conditions().size(), operands.size()));
            case Coalesce _ ->
                operands.stream().allMatch(Shape::nullable)
                        ? merge(operands)
                        : merge(operands).with(Shape.Nulls.NEVER);
            case Attribute _, AnalysisExpr _ -> throw unplanned(expr);
        };
    }

    static Shape ofCall(ScalarFunction function, List<Shape> operands) {
        Shape shape = Shape.of(function.resultType())
                .orNull(passesNull(function, operands)
                        || function.has(ScalarFunction.Trait.RETURNS_NULL)
                        || function.has(ScalarFunction.Trait.NULL_ON_ERROR));
        if (shape.form() == Form.INTEGER) {
            return ResultRanges.of(function, operand -> operands.get(operand).range())
                    .map(bounds -> shape.within(bounds.range()).inStepsOf(bounds.step()))
                    .orElse(shape);
        }
        return function.has(ScalarFunction.Trait.RETURNS_SLICE)
                        && operands.getFirst().general().stable()
                ? shape.asStable()
                : shape;
    }

    private static boolean passesNull(ScalarFunction function, List<Shape> operands) {
        for (int index = 0; index < operands.size(); index++) {
            if (operands.get(index).nullable() && !function.takesNull(index)) {
                return true;
            }
        }
        return false;
    }

    static QueryException unplanned(Expr expr) {
        return new QueryException(
                SqlState.ENGINE_BUG, "the optimizer left " + expr.getClass().getSimpleName() + " in the plan");
    }

    private static Shape merge(List<Shape> shapes) {
        return shapes.stream().reduce(Shape::merge).orElseThrow().unordered();
    }
}
