package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.parser.SqlParser;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.print.ExprPrinter;
import dev.ingot.planner.rule.Pass;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.Operator;
import dev.ingot.planner.unresolved.UnresolvedColumn;
import dev.ingot.planner.unresolved.UnresolvedFilter;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.planner.unresolved.UnresolvedOperator;
import dev.ingot.planner.unresolved.UnresolvedSelect;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.Span;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.function.time.TumblingWindow;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Spells out `window(time, size [, slide [, offset]])`, and the column `window` that it gives its SELECT, in terms of
/// the window's start. A grouping is thus by one integer. As in Spark, a row whose time is NULL is in no window.
@SqlFunction(
        value = "window(TIMESTAMP, length[, slide[, offset]]) -> STRUCT",
        doc = "In GROUP BY, the `start` and `end` of the spans of time that hold the row.")
final class TimeWindowing extends AnalyzerRule implements Pass {
    private static final String WINDOW = "window";
    private static final String START = "window.start";
    private static final String END = "window.end";
    private static final int MAX_ARGUMENTS = 4;

    @Override
    public Plan rewrite(Plan plan, PlannerContext context) {
        return plan.transformUp(node -> node instanceof UnresolvedSelect select ? spellOut(select) : node);
    }

    /// Whether a call is one that this pass has made.
    static boolean isBound(UnresolvedFunction call) {
        return call.name().equals(START) || call.name().equals(END);
    }

    static Expr resolveBound(UnresolvedFunction call, ExpressionResolver resolver) {
        AnalysisErrors.checkArgumentCount(WINDOW, call.arguments().size(), 2, MAX_ARGUMENTS);
        List<Expr> arguments = resolver.resolveAll(call.arguments());
        List<Long> durations =
                Lists.map(arguments.subList(1, arguments.size()), duration -> micros(duration, call.span()));
        long size = durations.getFirst();
        long slide = durations.size() > 1 ? durations.get(1) : size;
        long offset = durations.size() > 2 ? durations.get(2) : 0;
        if (slide <= 0 || slide > size || offset <= -slide || offset >= slide) {
            throw new QueryException(
                    SqlState.TYPE_MISMATCH,
                    "a window needs a positive size, a slide no longer than that, and an offset shorter than the slide");
        }
        if (slide != size) {
            throw QueryException.unsupported("a sliding window");
        }
        Expr time = arguments.getFirst().type() == Primitive.TIMESTAMP_NTZ
                ? arguments.getFirst()
                : resolver.coercion().implicitCast(WINDOW, arguments.getFirst(), Primitive.TIMESTAMP);
        TumblingWindow window = new TumblingWindow(size, Math.floorMod(offset, size));
        Expr start = new Call(window.bindStart(time.type()), List.of(time));
        return call.name().equals(START) ? start : new Call(window.bindEnd(time.type()), List.of(start));
    }

    private static long micros(Expr duration, Span span) {
        Literal constant = ConstantValues.of(duration);
        if (constant != null && constant.value() instanceof String text) {
            constant = SqlParser.parseInterval(text, span);
        }
        if (constant != null && constant.value() instanceof Long micros && constant.type() instanceof IntervalType) {
            return micros;
        }
        throw new QueryException(
                SqlState.TYPE_MISMATCH,
                "the durations of a window must be constants in weeks or smaller units, such as '1 minute'");
    }

    private static Plan spellOut(UnresolvedSelect select) {
        List<UnresolvedFunction> calls = new ArrayList<>();
        Plans.expressions(select)
                .forEach(root -> root.forEach(node -> {
                    if (node instanceof UnresolvedFunction call && isWindow(call)) {
                        calls.add(call);
                    }
                }));
        if (calls.isEmpty()) {
            return select;
        }
        UnresolvedFunction window = calls.getFirst();
        ExprPrinter printer = new ExprPrinter();
        for (UnresolvedFunction other : calls) {
            if (!printer.print(other).equalsIgnoreCase(printer.print(window))) {
                throw new QueryException(AnalysisErrors.INVALID_EXPRESSION, "a SELECT can have only one window of time")
                        .at(other.span());
            }
        }
        Set<Expr> keys = Collections.newSetFromMap(new IdentityHashMap<>());
        keys.addAll(select.groupBy() == null ? List.of() : select.groupBy().keys());
        Expr hasTime =
                new UnresolvedOperator(Operator.IS_NOT_NULL, window.arguments().subList(0, 1), window.span());
        // The items go first, since one may be the very same object as a key.
        return select.withItems(Lists.map(
                        select.items(),
                        item -> new UnresolvedSelect.Item(
                                item.value().transformUp(node -> replace(node, window)), nameOf(item))))
                .mapExpressions(root -> keys.contains(root) && isWindow(root)
                        ? bound(START, window)
                        : root.transformUp(node -> replace(node, window)))
                .withChildren(List.of(new UnresolvedFilter(select.input(), hasTime, window.span())));
    }

    private static @Nullable String nameOf(UnresolvedSelect.Item item) {
        if (item.alias() != null || !(isWindow(item.value()) || fieldOf(item.value()) != null)) {
            return item.alias();
        }
        return item.value() instanceof UnresolvedColumn column ? column.name() : WINDOW;
    }

    private static Expr replace(Expr node, UnresolvedFunction window) {
        if (isWindow(node)) {
            return new UnresolvedFunction(
                    "named_struct",
                    List.of(
                            new Literal("start", Primitive.STRING),
                            bound(START, window),
                            new Literal("end", Primitive.STRING),
                            bound(END, window)),
                    window.span());
        }
        String field = fieldOf(node);
        return field == null ? node : bound(field, window);
    }

    private static Expr bound(String name, UnresolvedFunction window) {
        return new UnresolvedFunction(name, window.arguments(), window.span());
    }

    private static boolean isWindow(Expr node) {
        return node instanceof UnresolvedFunction call
                ? call.name().equals(WINDOW) && !call.arguments().isEmpty()
                : node instanceof UnresolvedColumn column
                        && column.parts().size() == 1
                        && column.name().equalsIgnoreCase(WINDOW);
    }

    private static @Nullable String fieldOf(Expr node) {
        String name = node instanceof UnresolvedColumn column
                ? String.join(".", column.parts()).toLowerCase(Locale.ROOT)
                : "";
        return name.equals(START) || name.equals(END) ? name : null;
    }
}
