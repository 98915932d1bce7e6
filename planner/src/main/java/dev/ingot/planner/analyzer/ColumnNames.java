package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.AnalysisExpr;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.LambdaVariable;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.NestedSyntax;
import dev.ingot.planner.unresolved.Operator;
import dev.ingot.planner.unresolved.TypedLiteral;
import dev.ingot.planner.unresolved.UnresolvedCast;
import dev.ingot.planner.unresolved.UnresolvedColumn;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.planner.unresolved.UnresolvedOperator;
import dev.ingot.planner.unresolved.UnresolvedSubquery;
import dev.ingot.planner.unresolved.UnresolvedWindow;
import dev.ingot.runtime.function.Constants;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/// Names a result column that has no alias as Spark does: after its expression, without qualifiers or implicit casts.
///
/// @param resolver the one that has just resolved the item
/// @param aliases those of the items before it
record ColumnNames(ExpressionResolver resolver, List<Scope.Field> aliases) {
    private static final Set<Operator> ORDERINGS =
            Set.of(Operator.LESS, Operator.LESS_OR_EQUAL, Operator.GREATER, Operator.GREATER_OR_EQUAL);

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
            case UnresolvedOperator operator -> operator(operator);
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

    /// Spark names arithmetic on dates, timestamps and intervals after what it rewrites that into.
    private String operator(UnresolvedOperator node) {
        List<String> parts = Lists.map(node.children(), this::spell);
        Operator operator = node.operator();
        if (operator == Operator.ROW) {
            return "named_struct("
                    + String.join(
                            ", ",
                            Lists.zip(
                                    NestedConstructors.fieldNames(node.children()),
                                    parts,
                                    (name, part) -> name + ", " + part))
                    + ")";
        }
        if (operator == Operator.MULTIPLY && resolved(node.children().getLast()).type() instanceof IntervalType) {
            return operator.spell(parts.reversed());
        }
        if (ORDERINGS.contains(operator)) {
            return ordering(node, parts);
        }
        if ((operator != Operator.ADD && operator != Operator.SUBTRACT)
                || !isMoment(resolved(node).type())) {
            return operator.spell(parts);
        }
        int moment = isMoment(resolved(node.children().getLast()).type()) ? 1 : 0;
        DataType amountType = resolved(node.children().get(1 - moment)).type();
        String start = parts.get(moment);
        String amount = parts.get(1 - moment);
        boolean adds = operator == Operator.ADD;
        if (amountType.isIntegral()) {
            return (adds ? "date_add(" : "date_sub(") + start + ", " + amount + ")";
        }
        if (resolved(node).type() == Primitive.DATE && amountType instanceof IntervalType days && !days.isYearMonth()) {
            String count = "extractansiintervaldays(" + amount + ")";
            return "date_add(" + start + ", " + (adds ? count : Operator.NEGATE.spell(List.of(count))) + ")";
        }
        return start + " " + operator.symbol() + " " + amount;
    }

    /// Spark compares an integer with a decimal literal by rounding that, so `a > 1.5` is named `(a > 1)`.
    private String ordering(UnresolvedOperator node, List<String> parts) {
        Operator operator = node.operator();
        int side = resolved(node.children().getFirst()).type().isIntegral() ? 1 : 0;
        if (!resolved(node.children().get(1 - side)).type().isIntegral()
                || !(node.children().get(side) instanceof Literal(BigDecimal bound, var _))) {
            return operator.spell(parts);
        }
        boolean isLowerBound = (operator == Operator.GREATER || operator == Operator.GREATER_OR_EQUAL) == (side == 1);
        if (bound.compareTo(BigDecimal.valueOf(Long.MIN_VALUE)) < 0
                || bound.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0) {
            return Boolean.toString(isLowerBound == (bound.signum() < 0));
        }
        boolean isStrict = operator == Operator.LESS || operator == Operator.GREATER;
        List<String> rounded = new ArrayList<>(parts);
        rounded.set(
                side,
                bound.setScale(0, isLowerBound == isStrict ? RoundingMode.FLOOR : RoundingMode.CEILING)
                        .toString());
        return operator.spell(rounded);
    }

    private static boolean isMoment(DataType type) {
        return CommonTypes.DATE_TIMES.contains(type) || type == Primitive.STRING;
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
