package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.AnalysisExpr;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.LambdaVariable;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.NestedSyntax;
import dev.ingot.planner.unresolved.TypedLiteral;
import dev.ingot.planner.unresolved.UnresolvedCast;
import dev.ingot.planner.unresolved.UnresolvedColumn;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.planner.unresolved.UnresolvedOperator;
import dev.ingot.planner.unresolved.UnresolvedSubquery;
import dev.ingot.planner.unresolved.UnresolvedWindow;
import dev.ingot.runtime.function.Constants;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/// Names a result column that has no alias as Spark does: after its expression, without qualifiers or implicit casts.
///
/// @param resolver the one that has just resolved the item
/// @param aliases those of the items before it
record ColumnNames(ExpressionResolver resolver, List<Scope.Field> aliases) {

    String of(Expr item) {
        if (item instanceof UnresolvedColumn column && !(resolved(column) instanceof Literal)) {
            return column.name();
        }
        Expr castOperand = switch (item) {
            case UnresolvedCast cast -> cast.operand();
            case UnresolvedFunction call
            when FunctionResolver.castTarget(call.name()).isPresent() ->
                call.arguments().getFirst();
            default -> item;
        };
        return spell(
                (castOperand instanceof UnresolvedColumn && !(resolved(castOperand) instanceof Call))
                                || item instanceof UnresolvedFunction
                        ? castOperand
                        : item);
    }

    private String spell(Expr expr) {
        return switch (expr) {
            case Attribute column -> column.name();
            case LambdaVariable _, Call _ -> NestedSyntax.Lambda.PARAMETER;
            case NestedSyntax.Lambda lambda ->
                lambda.describe(Lists.map(resolved(lambda).children(), this::spell));
            case Literal literal -> literal(literal);
            case TypedLiteral literal -> spell(resolved(literal));
            case UnresolvedOperator operator -> new OperatorNames(resolver.log(), this::spell).name(operator);
            case UnresolvedColumn column -> column(column);
            case UnresolvedFunction call ->
                new FunctionNames(resolver.log(), this::spell)
                        .name(new FunctionResolver(resolver, resolver.coercion()).withStarsExpanded(call));
            case UnresolvedWindow window -> new WindowNames(window, resolver.log(), this::spell).name();
            case UnresolvedSubquery subquery -> subquery(subquery);
            case NestedSyntax.Named(Call(var _, List<Expr> operands), String name, var _)
            when operands.getFirst() instanceof Attribute struct -> struct.name() + "." + name + " AS " + name;
            case NestedSyntax.Subscript(Expr base, Literal(String name, var _), var _)
            when resolved(base).type() instanceof NestedType.StructType -> spell(base) + "." + name;
            case NestedSyntax.Field(Expr base, String name, var _)
            when resolved(base).type() instanceof NestedType.MapType -> spell(base) + "[" + name + "]";
            case UnresolvedCast cast when cast.target() instanceof NestedType -> spell(cast.operand());
            default -> ((AnalysisExpr) expr).describe(Lists.map(expr.children(), this::spell));
        };
    }

    private String column(UnresolvedColumn column) {
        Expr resolved = resolved(column);
        if (resolved instanceof Literal) {
            return column.name().toLowerCase(Locale.ROOT) + "()";
        }
        if (resolved instanceof Call field) {
            int parts = 1;
            for (Expr base = field;
                    base instanceof Call inner;
                    base = inner.operands().getFirst()) {
                parts++;
            }
            return String.join(
                    ".",
                    column.parts()
                            .subList(
                                    Math.max(0, column.parts().size() - parts),
                                    column.parts().size()));
        }
        Optional<String> outer = Optional.ofNullable(resolver.environment().outer())
                .flatMap(scope -> scope.spell(resolved, column.name()));
        if (outer.isPresent()) {
            return outer.get();
        }
        boolean isAlias = Lists.any(aliases, alias -> alias.attribute().equals(resolved))
                && !Lists.any(
                        resolver.rows().fields(), field -> field.attribute().equals(resolved));
        return isAlias ? "lateralAliasReference(" + column.name() + ")" : column.name();
    }

    private Expr resolved(Expr written) {
        return resolver.log().resultOf(written);
    }

    private String literal(Literal literal) {
        Object value = literal.value();
        DataType type = literal.type();
        ZoneId zone = resolver.environment().zone();
        if (value == null) {
            return "NULL";
        }
        return type.isNumeric() || type == Primitive.STRING ? value.toString() : Constants.sql(type, value, zone);
    }

    private String subquery(UnresolvedSubquery subquery) {
        String outer = String.join(", ", resolver.log().outerNames(subquery));
        return switch (subquery.kind()) {
            case SCALAR, LATERAL -> "scalarsubquery(" + outer + ")";
            case EXISTS -> "exists(" + outer + ")";
            case IN ->
                "(" + String.join(", ", Lists.map(subquery.children(), this::spell)) + " IN (listquery(" + outer
                        + ")))";
        };
    }
}
