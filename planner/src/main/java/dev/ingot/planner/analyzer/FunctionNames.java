package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.Operator;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/// Spells a function's call in a column's name, as Spark does.
///
/// @param speller spells its arguments
record FunctionNames(ResolutionLog log, Function<Expr, String> speller) {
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

    String name(UnresolvedFunction call) {
        String name = call.name();
        List<String> parts = Lists.map(call.children(), speller);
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
            case "uuid/1" -> "uuid()";
            case "shuffle/2" -> "shuffle(" + parts.getFirst() + ")";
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
                ? Lists.map(TypeCoercion.defaults(call.name(), given), speller)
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

    private Expr resolved(Expr written) {
        return log.resultOf(written);
    }
}
