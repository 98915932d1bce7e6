package dev.ingot.planner.unresolved;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.LambdaVariable;
import dev.ingot.runtime.error.Span;
import java.util.List;

/// What SQL writes to build nested values, take them apart and work on their parts.
public sealed interface NestedSyntax extends UnresolvedExpr {
    /// `base.name`, where the base is more than a name.
    record Field(Expr base, String name, Span span) implements NestedSyntax {
        @Override
        public List<Expr> children() {
            return List.of(base);
        }

        @Override
        public Expr withChildren(List<Expr> children) {
            return new Field(children.getFirst(), name, span);
        }

        @Override
        public String describe(List<String> children) {
            return children.getFirst() + "." + name;
        }
    }

    /// `base[key]`.
    record Subscript(Expr base, Expr key, Span span) implements NestedSyntax {
        @Override
        public List<Expr> children() {
            return List.of(base, key);
        }

        @Override
        public Expr withChildren(List<Expr> children) {
            return new Subscript(children.getFirst(), children.getLast(), span);
        }

        @Override
        public String describe(List<String> children) {
            return children.getFirst() + "[" + children.getLast() + "]";
        }
    }

    /// `value AS name`, as a field of a struct; or a lambda's parameter, which names a field as a column does.
    record Named(Expr value, String name, Span span) implements NestedSyntax {
        @Override
        public List<Expr> children() {
            return List.of(value);
        }

        @Override
        public Expr withChildren(List<Expr> children) {
            return new Named(children.getFirst(), name, span);
        }

        @Override
        public String describe(List<String> children) {
            boolean isParameter = !(value instanceof UnresolvedExpr) && LambdaVariable.isIn(value);
            return isParameter ? Lambda.PARAMETER : children.getFirst() + " AS " + name;
        }
    }

    /// `value AS (names)`, as an item of a select list.
    record Columns(Expr value, List<String> names, Span span) implements NestedSyntax {
        @Override
        public List<Expr> children() {
            return List.of(value);
        }

        @Override
        public Expr withChildren(List<Expr> children) {
            return new Columns(children.getFirst(), names, span);
        }

        @Override
        public String describe(List<String> children) {
            return children.getFirst() + " AS (" + String.join(", ", names) + ")";
        }
    }

    /// `(parameters) -> body`.
    record Lambda(List<String> parameters, Expr body, Span span) implements NestedSyntax {
        /// How Spark writes any parameter in the name of a result column.
        public static final String PARAMETER = "namedlambdavariable()";

        @Override
        public List<Expr> children() {
            return List.of(body);
        }

        @Override
        public Expr withChildren(List<Expr> children) {
            return new Lambda(parameters, children.getFirst(), span);
        }

        @Override
        public String describe(List<String> children) {
            return "lambdafunction(" + children.getFirst() + (", " + PARAMETER).repeat(parameters.size()) + ")";
        }
    }
}
