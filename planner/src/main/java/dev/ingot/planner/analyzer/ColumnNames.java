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
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// Names a result column that has no alias as Spark does: after its expression, without qualifiers or implicit casts.
///
/// @param resolver the one that has just resolved the item
/// @param aliases those of the items before it
record ColumnNames(ExpressionResolver resolver, List<Scope.Field> aliases) {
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
            Map.entry("sort_array/1", "true"),
            Map.entry("aggregate/3", HigherOrderResolver.IDENTITY),
            Map.entry("reduce/3", HigherOrderResolver.IDENTITY),
            Map.entry("array_sort/1", HigherOrderResolver.NULLS_LAST),
            Map.entry("bround/1", "0"),
            Map.entry("locate/2", "1"),
            Map.entry("position/2", "1"),
            Map.entry("replace/2", ""),
            Map.entry("months_between/2", "true"));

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
                function(new FunctionResolver(resolver, resolver.coercion()).withStarsExpanded(call));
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

    private String function(UnresolvedFunction call) {
        String name = call.name();
        List<String> parts = Lists.map(call.children(), this::spell);
        if (AggregateResolver.NAMES.contains(name)) {
            return AggregateNames.spell(call, parts);
        }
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
            case "ilike/3" -> "ilike(" + parts.get(0) + ", " + parts.get(1) + ")";
            case "log/1" -> "LOG(E(), " + parts.getFirst() + ")";
            case "lpad/2", "rpad/2" ->
                name + "(" + String.join(", ", parts)
                        + (resolved(call).type() == Primitive.BINARY ? ", X'00')" : ",  )");
            case "to_char/2", "to_varchar/2" -> toChar(call, parts);
            case "from_json/2", "from_json/3", "to_json/2" ->
                name.equals("from_json") && resolved(call).type() instanceof NestedType.MapType
                        ? "entries"
                        : name + "(" + parts.getFirst() + ")";
            case "raise_error/1" -> "raise_error(USER_RAISED_EXCEPTION, map(errorMessage, " + parts.getFirst() + "))";
            case "assert_true/1" -> "assert_true(" + parts.getFirst() + ", '" + parts.getFirst() + "' is not true!)";
            case "time_bucket/2" ->
                name + "(" + String.join(", ", parts) + ", "
                        + resolved(call).type().sql() + " '1970-01-01 00:00:00')";
            case "current_database/0" -> "current_schema()";
            case "user/0", "session_user/0" -> "current_user()";
            case "curdate/0" -> "current_date()";
            case "dateadd/2" -> "date_add(" + String.join(", ", parts) + ")";
            case "ceil/2", "floor/2" -> call.describe(parts);
            default -> plainCall(call, Lists.concat(parts, defaults(call)));
        };
    }

    private static String plainCall(UnresolvedFunction call, List<String> parts) {
        String name = call.name();
        String filledIn = DEFAULT_ARGUMENTS.get(name + "/" + parts.size());
        if (filledIn == null
                && !UPPER_CASE.contains(name)
                && parts.size() == call.children().size()) {
            return call.describe(parts);
        }
        return (UPPER_CASE.contains(name) ? name.toUpperCase(Locale.ROOT) : name) + "(" + String.join(", ", parts)
                + (filledIn == null ? "" : ", " + filledIn) + ")";
    }

    private List<String> defaults(UnresolvedFunction call) {
        int given = call.arguments().size();
        return resolved(call) instanceof Call bound && bound.operands().size() > given
                ? Lists.map(TypeCoercion.defaults(call.name(), given), this::spell)
                : List.of();
    }

    private String toChar(UnresolvedFunction call, List<String> parts) {
        String meaning = ScalarCalls.meaningOfToChar(
                resolved(call.arguments().getFirst()).type(),
                resolved(call.arguments().getLast()));
        return (call.name().equals("to_varchar") && !meaning.equals("to_char") ? call.name() : meaning) + "("
                + (meaning.equals("hex") || meaning.equals("base64") ? parts.getFirst() : String.join(", ", parts))
                + ")";
    }

    private static String trim(String side, List<String> parts) {
        return "TRIM(" + side + " " + parts.get(0) + " FROM " + parts.get(1) + ")";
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
