package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Frame;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Substitution;
import dev.ingot.planner.expr.WindowCall;
import dev.ingot.planner.expr.WindowCall.Rank;
import dev.ingot.planner.expr.WindowSpec;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.planner.unresolved.UnresolvedWindow;
import dev.ingot.planner.unresolved.UnresolvedWindow.Bound;
import dev.ingot.planner.unresolved.UnresolvedWindow.WrittenFrame;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.type.Primitive;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/// Resolves one call with OVER, with Spark's result type.
@SqlFunction(value = "row_number() -> INT", doc = "The row's number in its partition, from 1.")
@SqlFunction(value = "rank() -> INT", doc = "The number of the first row that ties with this one.")
@SqlFunction(value = "dense_rank() -> INT", doc = "The row's rank, without gaps after ties.")
@SqlFunction(
        value = "percent_rank() -> DOUBLE",
        doc = "The share of the partition's other rows that come before this one.")
@SqlFunction(
        value = "cume_dist() -> DOUBLE",
        doc = "The share of the partition that comes before this row or ties with it.")
@SqlFunction(value = "ntile(n INT) -> INT", doc = "Which of `n` nearly equal parts of its partition the row is in.")
@SqlFunction(value = "lag(T [, n INT [, default T]]) -> T", doc = "The value `n` rows earlier in the partition.")
@SqlFunction(value = "lead(T [, n INT [, default T]]) -> T", doc = "The value `n` rows later in the partition.")
@SqlFunction(value = "nth_value(T, n INT) -> T", doc = "The value in the frame's `n`th row.")
final class WindowResolver {
    /// The functions that exist only with OVER.
    static final Set<String> NAMES = Set.of(
            "row_number", "rank", "dense_rank", "percent_rank", "cume_dist", "ntile", "lag", "lead", "nth_value");

    private static final Set<String> NEED_WHOLE_PARTITION = Set.of("median", "percentile_cont", "percentile_disc");
    private static final SqlState NOT_A_WINDOW_FUNCTION = new SqlState("42P20");

    private final ExpressionResolver resolver;
    private final UnresolvedWindow window;
    private final UnresolvedFunction call;
    private final String name;
    private final WindowSpec spec;

    WindowResolver(ExpressionResolver resolver, UnresolvedWindow window) {
        checkAllowedIn(resolver.clause());
        this.resolver = resolver;
        this.window = window;
        this.call = new FunctionResolver(resolver, resolver.coercion()).withStarsExpanded(window.call());
        this.name = call.name();
        this.spec = window.spec().map(resolver::resolve);
    }

    static void checkAllowedIn(Clause clause) {
        if (clause != Clause.SELECT && clause != Clause.QUALIFY && clause != Clause.ORDER_BY) {
            boolean filters = clause == Clause.WHERE || clause == Clause.HAVING;
            QueryException error = new QueryException(
                    filters ? SqlState.SYNTAX_ERROR : AnalysisErrors.INVALID_EXPRESSION,
                    "a window function is not allowed in " + clause.text());
            throw error.withHint(filters ? "QUALIFY filters by window functions" : "give it a name in a subquery");
        }
    }

    /// The one frame that a function of the row's place has, which the text may spell out.
    static WrittenFrame rankingFrame(String name) {
        return new WrittenFrame(name.equals("cume_dist"), Bound.FIRST, Bound.CURRENT);
    }

    Expr resolve() {
        if (call.distinct()) {
            throw QueryException.unsupported("DISTINCT in a window function");
        }
        if (NAMES.contains(name)) {
            checkClauses();
        }
        return switch (name) {
            case "row_number", "rank", "dense_rank", "percent_rank", "cume_dist", "ntile" -> ranking();
            case "lag" -> neighbour(-1);
            case "lead" -> neighbour(1);
            case "nth_value" -> nth();
            case "first", "first_value", "any_value" -> end(1);
            case "last", "last_value" -> end(-1);
            default -> aggregate();
        };
    }

    private void checkClauses() {
        if (call.filter() != null) {
            throw new QueryException(AnalysisErrors.INVALID_USE, "\"" + name + "\" takes no FILTER");
        }
        if (spec.order().isEmpty()) {
            throw new QueryException(SqlState.SYNTAX_ERROR, "\"" + name + "\" needs a window with ORDER BY");
        }
    }

    private Expr ranking() {
        Rank function = Rank.valueOf(name.toUpperCase(Locale.ROOT));
        List<Expr> arguments = arguments(0, function == Rank.NTILE ? 1 : 0);
        if (window.frame() != null && !rankingFrame(name).equals(window.frame())) {
            throw takesNoFrame();
        }
        boolean fraction = function == Rank.PERCENT_RANK || function == Rank.CUME_DIST;
        return new WindowExpression(
                spec,
                new WindowCall.Ranking(
                        WindowExpression.placeholder(name, fraction ? Primitive.DOUBLE : Primitive.INT),
                        function,
                        arguments.isEmpty() ? 1 : positive(arguments.getFirst())));
    }

    private Expr neighbour(int direction) {
        List<Expr> arguments = arguments(1, 3);
        if (window.frame() != null) {
            throw takesNoFrame();
        }
        Expr value = arguments.getFirst();
        long offset = direction * (arguments.size() > 1 ? (long) integer(arguments.get(1)) : 1L);
        Expr otherwise = arguments.size() > 2
                ? resolver.coercion().implicitCast(name, arguments.get(2), value.type())
                : Literal.nullOf(value.type());
        Attribute target = WindowExpression.placeholder(name, value.type());
        return new WindowExpression(
                spec, WindowCall.Pick.neighbour(target, value, offset, window.ignoresNulls(), otherwise));
    }

    private Expr nth() {
        List<Expr> arguments = arguments(2, 2);
        Expr value = arguments.getFirst();
        return pick(value, positive(arguments.get(1)), window.ignoresNulls(), Literal.nullOf(value.type()), frame());
    }

    private Expr end(int position) {
        List<Expr> arguments = arguments(1, 2);
        Literal flag = arguments.size() == 1 ? Literal.FALSE : ConstantValues.of(arguments.get(1));
        if (!(flag != null && flag.value() instanceof Boolean ignoresNulls)) {
            throw new QueryException(SqlState.TYPE_MISMATCH, "argument 2 of " + name + " must be TRUE or FALSE");
        }
        Expr value = arguments.getFirst();
        return pick(value, position, ignoresNulls, Literal.nullOf(value.type()), frame());
    }

    private Expr pick(Expr value, long position, boolean ignoresNulls, Expr otherwise, Frame frame) {
        Expr filter = call.filter() == null ? Literal.TRUE : resolver.condition(call.filter(), call.span());
        Attribute target = WindowExpression.placeholder(name, value.type());
        return new WindowExpression(
                spec, new WindowCall.Pick(target, value, position, ignoresNulls, filter, otherwise, frame));
    }

    /// The call is resolved as a plain aggregate of stand-ins, since its operands may hold the query's own aggregates.
    /// Each aggregate that it turns into then gets the window.
    private Expr aggregate() {
        if (NEED_WHOLE_PARTITION.contains(name) && (!spec.order().isEmpty() || !frame().equals(Frame.PARTITION))) {
            throw new QueryException(
                    SqlState.SYNTAX_ERROR, "\"" + name + "\" takes no ORDER BY or frame in its window");
        }
        Map<Attribute, Expr> operands = new HashMap<>();
        Expr plain = resolver.resolve(call.mapChildren(written -> {
            Expr operand = resolver.resolve(written);
            if (WindowExpression.isConstant(operand)) {
                return operand;
            }
            Attribute standIn = resolver.environment().fresh("operand", operand.type());
            operands.put(standIn, operand);
            return standIn;
        }));
        if (!AggregateExpression.isIn(plain)) {
            throw new QueryException(
                    NOT_A_WINDOW_FUNCTION, "\"" + name + "\" is neither an aggregate nor a window function");
        }
        Frame frame = frame();
        return new Substitution(operands)
                .apply(plain.transformUp(node -> node instanceof AggregateExpression aggregate
                        ? new WindowExpression(
                                spec,
                                new WindowCall.Fold(
                                        aggregate.into(
                                                WindowExpression.placeholder(aggregate.name(), aggregate.type())),
                                        frame))
                        : node));
    }

    private Frame frame() {
        return new FrameResolver(resolver, spec.order()).resolve(window.frameOrDefault());
    }

    private List<Expr> arguments(int least, int most) {
        AnalysisErrors.checkArgumentCount(name, call.arguments().size(), least, most);
        return resolver.resolveAll(call.arguments());
    }

    private int integer(Expr argument) {
        Literal constant = ConstantValues.of(argument);
        if (constant == null || !constant.type().isIntegral() || !(constant.value() instanceof Integer value)) {
            throw new QueryException(SqlState.TYPE_MISMATCH, "\"" + name + "\" needs a constant INT to count rows by");
        }
        return value;
    }

    private int positive(Expr argument) {
        int value = integer(argument);
        if (value <= 0) {
            throw new QueryException(SqlState.TYPE_MISMATCH, "\"" + name + "\" needs a positive number, not " + value);
        }
        return value;
    }

    private QueryException takesNoFrame() {
        return new QueryException(AnalysisErrors.INVALID_EXPRESSION, "\"" + name + "\" takes no frame");
    }
}
