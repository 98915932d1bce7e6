package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.AnalysisExpr;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.Operator;
import dev.ingot.planner.unresolved.TypedLiteral;
import dev.ingot.planner.unresolved.UnresolvedCast;
import dev.ingot.planner.unresolved.UnresolvedColumn;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.planner.unresolved.UnresolvedSubquery;
import dev.ingot.runtime.function.Constants;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// Names a result column that has no alias as Spark does: after its expression, without qualifiers or implicit casts.
record ColumnNames(ExpressionResolver resolver) {
    private static final Set<String> UPPER_CASE = Set.of(
            "acos",
            "acosh",
            "asin",
            "asinh",
            "atan",
            "atan2",
            "atanh",
            "cbrt",
            "ceil",
            "cos",
            "cosh",
            "cot",
            "csc",
            "degrees",
            "e",
            "exp",
            "expm1",
            "floor",
            "hypot",
            "log",
            "log10",
            "log1p",
            "log2",
            "pi",
            "power",
            "radians",
            "regexp",
            "regexp_like",
            "rlike",
            "sec",
            "signum",
            "sin",
            "sinh",
            "sqrt",
            "tan",
            "tanh");

    /// The argument that Spark fills in, by function and number of arguments given.
    private static final Map<String, String> DEFAULT_ARGUMENTS = Map.ofEntries(
            Map.entry("substring/2", "2147483647"),
            Map.entry("substr/2", "2147483647"),
            Map.entry("round/1", "0"),
            Map.entry("bround/1", "0"),
            Map.entry("locate/2", "1"),
            Map.entry("position/2", "1"),
            Map.entry("lpad/2", " "),
            Map.entry("rpad/2", " "),
            Map.entry("replace/2", ""),
            Map.entry("overlay/3", "-1"),
            Map.entry("months_between/2", "true"),
            Map.entry("regexp_extract/2", "1"),
            Map.entry("regexp_replace/3", "1"));

    String of(Expr item) {
        Expr castOperand = switch (item) {
            case UnresolvedCast cast -> cast.operand();
            case UnresolvedFunction call
            when FunctionResolver.castTarget(call.name()).isPresent() ->
                call.arguments().getFirst();
            default -> item;
        };
        return spell(
                castOperand instanceof UnresolvedColumn || item instanceof UnresolvedFunction ? castOperand : item);
    }

    private String spell(Expr expr) {
        return switch (expr) {
            case Attribute column -> column.name();
            case Literal literal -> literal(literal);
            case TypedLiteral literal -> spell(resolver.resolve(literal));
            case UnresolvedColumn column -> column(column);
            case UnresolvedFunction call ->
                function(new FunctionResolver(resolver, resolver.coercion()).withStarsExpanded(call));
            case UnresolvedSubquery subquery -> subquery(subquery);
            default -> ((AnalysisExpr) expr).describe(Lists.map(expr.children(), this::spell));
        };
    }

    private String column(UnresolvedColumn column) {
        return FunctionResolver.withoutParentheses(column)
                .filter(_ -> !(resolver.resolve(column) instanceof Attribute))
                .map(this::function)
                .orElse(column.name());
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

    private String function(UnresolvedFunction call) {
        String name = call.name();
        List<String> parts = Lists.map(call.children(), this::spell);
        Optional<DataType> castTarget = FunctionResolver.castTarget(name);
        if (castTarget.isPresent()) {
            return parts.getFirst();
        }
        return switch (name + "/" + parts.size()) {
            case "if/3" -> "(IF(" + String.join(", ", parts) + "))";
            case "isnull/1" -> Operator.IS_NULL.spell(parts);
            case "isnotnull/1" -> Operator.IS_NOT_NULL.spell(parts);
            case "positive/1" -> Operator.UNARY_PLUS.spell(parts);
            case "div/2" -> Operator.INTEGRAL_DIVIDE.spell(parts);
            case "like/2", "like/3" -> Operator.LIKE.spell(parts);
            case "extract/2", "datepart/2" -> name + "(" + parts.get(0) + " FROM " + parts.get(1) + ")";
            case "trim/2" -> trim("BOTH", parts);
            case "ltrim/2" -> trim("LEADING", parts);
            case "rtrim/2" -> trim("TRAILING", parts);
            case "curdate/0" -> "current_date()";
            case "dateadd/2" -> "date_add(" + String.join(", ", parts) + ")";
            case "ceil/2", "floor/2" -> call.describe(parts);
            default -> plainCall(call, parts);
        };
    }

    private static String plainCall(UnresolvedFunction call, List<String> parts) {
        String name = call.name();
        String filledIn = DEFAULT_ARGUMENTS.get(name + "/" + parts.size());
        if (filledIn == null && !UPPER_CASE.contains(name)) {
            return call.describe(parts);
        }
        return (UPPER_CASE.contains(name) ? name.toUpperCase(Locale.ROOT) : name) + "(" + String.join(", ", parts)
                + (filledIn == null ? "" : ", " + filledIn) + ")";
    }

    private static String trim(String side, List<String> parts) {
        return "TRIM(" + side + " " + parts.get(0) + " FROM " + parts.get(1) + ")";
    }

    private String subquery(UnresolvedSubquery subquery) {
        String outer =
                String.join(", ", Lists.map(new SubqueryResolver(resolver).outerReferences(subquery), Attribute::name));
        return switch (subquery.kind()) {
            case SCALAR -> "scalarsubquery(" + outer + ")";
            case EXISTS -> "exists(" + outer + ")";
            case IN ->
                "(" + String.join(", ", Lists.map(subquery.children(), this::spell)) + " IN (listquery(" + outer
                        + ")))";
        };
    }
}
