package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Coalesce;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.IsNull;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.host.JavaAggregator;
import dev.ingot.runtime.host.JavaScalar;
import dev.ingot.runtime.host.JavaValues;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.List;

/// Resolves a call of a function that is written in Java.
final class JavaCalls {
    private JavaCalls() {}

    static Expr resolve(JavaScalar function, List<Expr> arguments, TypeCoercion coercion) {
        AnalysisErrors.checkArgumentCount(function.name(), arguments.size(), function.arity(), function.arity());
        List<DataType> types = function.operandTypes(Lists.map(arguments, Expr::type));
        List<Expr> operands = new ArrayList<>();
        for (int index = 0; index < types.size(); index++) {
            Expr argument = coercion.implicitCast(function.name(), arguments.get(index), types.get(index));
            operands.addAll(function.takesNull(index) ? flagAndValue(function, argument) : List.of(argument));
        }
        return new Call(function.bind(types), operands);
    }

    /// The function that adds a row takes the state before the arguments.
    static Expr resolve(JavaAggregator function, WrittenAggregate call) {
        int arity = function.add().arity() - 1;
        call.expectArguments(arity, arity);
        List<DataType> types = function.add()
                .operandTypes(Lists.concat(List.of(Primitive.BIGINT), Lists.map(call.arguments(), Expr::type)));
        return call.of(
                function, Lists.zip(call.arguments(), types.subList(1, types.size()), call::cast), function.finisher());
    }

    /// No call is made for a NULL operand, so one that may be NULL goes as two that are not.
    private static List<Expr> flagAndValue(JavaScalar function, Expr argument) {
        if (!argument.isDeterministic()) {
            throw QueryException.unsupported("a random value in \"" + function.name() + "\"")
                    .withHint("give the value a name in a subquery");
        }
        Literal filler = new Literal(JavaValues.zero(argument.type()), argument.type());
        return List.of(new IsNull(argument), new Coalesce(List.of(argument, filler)));
    }
}
