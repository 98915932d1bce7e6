package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.AnalysisExpr;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.HigherOrder;
import dev.ingot.planner.expr.LambdaVariable;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.NestedSyntax;
import dev.ingot.planner.unresolved.UnresolvedColumn;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.planner.unresolved.UnresolvedSubquery;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.type.DataType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/// Numbers the parameters of one call's lambdas, and resolves their bodies.
record Lambdas(ExpressionResolver resolver, UnresolvedFunction call) {
    /// Parameters with numbers above those of the lambdas around this call that it reads.
    List<LambdaVariable> variables(List<DataType> types) {
        int first = highestVariable(call) + 1;
        return IntStream.range(0, types.size())
                .mapToObj(index -> new LambdaVariable(first + index, types.get(index)))
                .toList();
    }

    private static int highestVariable(Expr expr) {
        int highest = expr instanceof LambdaVariable variable ? variable.number() : -1;
        for (Expr child : expr.children()) {
            highest = Math.max(highest, highestVariable(child));
        }
        return highest;
    }

    /// Resolves an argument with these values for its parameters. One that is no lambda ignores them.
    Expr body(int argument, List<? extends Expr> values) {
        Expr written = call.arguments().get(argument);
        if (written.exists(UnresolvedSubquery.class::isInstance)) {
            throw QueryException.unsupported("a subquery in a lambda");
        }
        if (!(written instanceof NestedSyntax.Lambda lambda)) {
            return resolver.resolve(written);
        }
        if (lambda.parameters().size() != values.size()) {
            throw new QueryException(
                            NestedAccess.INVALID_LAMBDA,
                            "\"" + call.name() + "\" gives this lambda " + values.size() + " arguments, not "
                                    + lambda.parameters().size())
                    .at(lambda.span());
        }
        Map<String, Expr> bound = new HashMap<>();
        for (String parameter : lambda.parameters()) {
            if (bound.put(key(parameter), new NestedSyntax.Named(values.get(bound.size()), parameter, lambda.span()))
                    != null) {
                throw new QueryException(
                                NestedAccess.INVALID_LAMBDA,
                                "the lambda has two parameters named \"" + parameter + "\"")
                        .at(lambda.span());
            }
        }
        Expr body = substitute(lambda.body(), bound);
        // Result columns are named after the lambda as it was resolved.
        resolver.log().record(lambda, lambda.withChildren(List.of(body)));
        Expr resolved = resolver.resolve(body);
        if (resolved.exists(node -> node instanceof AnalysisExpr && hasFreeVariable(node, Set.of()))) {
            throw QueryException.unsupported("an aggregate or window function of a lambda's parameter")
                    .at(lambda.span());
        }
        return resolved;
    }

    private static boolean hasFreeVariable(Expr expr, Set<LambdaVariable> bound) {
        if (expr instanceof HigherOrder loop) {
            Set<LambdaVariable> inner = new HashSet<>(bound);
            inner.addAll(loop.parameters());
            return hasFreeVariable(loop.collection(), bound)
                    || Lists.any(loop.children(), child -> hasFreeVariable(child, inner));
        }
        return expr instanceof LambdaVariable variable
                ? !bound.contains(variable)
                : Lists.any(expr.children(), child -> hasFreeVariable(child, bound));
    }

    private Expr substitute(Expr expr, Map<String, Expr> bound) {
        if (expr instanceof UnresolvedColumn column) {
            Expr value = bound.get(key(column.parts().getFirst()));
            return value == null ? column : NestedAccess.fields(value, column, 1);
        }
        if (expr instanceof NestedSyntax.Lambda inner) {
            Map<String, Expr> visible = new HashMap<>(bound);
            inner.parameters().forEach(parameter -> visible.remove(key(parameter)));
            return inner.mapChildren(body -> substitute(body, visible));
        }
        return expr.mapChildren(child -> substitute(child, bound));
    }

    private String key(String parameter) {
        return resolver.environment().names().key(parameter);
    }
}
