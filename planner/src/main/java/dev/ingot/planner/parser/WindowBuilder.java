package dev.ingot.planner.parser;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.WindowSpec;
import dev.ingot.planner.parser.SparkSqlParser.FrameBoundContext;
import dev.ingot.planner.parser.SparkSqlParser.FunctionCallContext;
import dev.ingot.planner.parser.SparkSqlParser.NamedWindowContext;
import dev.ingot.planner.parser.SparkSqlParser.QueryContext;
import dev.ingot.planner.parser.SparkSqlParser.SelectContext;
import dev.ingot.planner.parser.SparkSqlParser.WindowClauseContext;
import dev.ingot.planner.parser.SparkSqlParser.WindowContext;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.planner.unresolved.UnresolvedWindow;
import dev.ingot.planner.unresolved.UnresolvedWindow.Bound;
import dev.ingot.planner.unresolved.UnresolvedWindow.Side;
import dev.ingot.planner.unresolved.UnresolvedWindow.WrittenFrame;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/// Builds what follows a call, looking a window's name up in the WINDOW clauses around it.
record WindowBuilder(ExpressionBuilder expressions, QueryBuilder queries) {
    private static final Set<String> TAKE_FLAG = Set.of("first", "first_value", "last", "last_value", "any_value");
    private static final Set<String> SKIP_NULLS =
            Set.of("lag", "lead", "nth_value", "collect_list", "array_agg", "collect_set");
    private static final Set<String> TAKE_ORDER =
            Set.of("percentile_cont", "percentile_disc", "mode", "listagg", "string_agg");
    private static final SqlState INVALID_SYNTAX = new SqlState("42000");
    private static final SqlState UNKNOWN_WINDOW = new SqlState("42P20");

    /// `first(x) IGNORE NULLS` is `first(x, true)`, with a window or without.
    Expr build(UnresolvedFunction written, FunctionCallContext whole) {
        boolean ignoresNulls = whole.IGNORE() != null;
        boolean takesFlag = TAKE_FLAG.contains(written.name());
        if (ignoresNulls && !takesFlag && !SKIP_NULLS.contains(written.name())) {
            throw new QueryException(INVALID_SYNTAX, "\"" + written.name() + "\" takes no IGNORE NULLS")
                    .at(written.span());
        }
        if (whole.WITHIN() != null && !TAKE_ORDER.contains(written.name())) {
            throw new QueryException(INVALID_SYNTAX, "\"" + written.name() + "\" takes no WITHIN GROUP")
                    .at(written.span());
        }
        UnresolvedFunction call = new UnresolvedFunction(
                written.name(),
                ignoresNulls && takesFlag && !written.arguments().isEmpty()
                        ? List.of(written.arguments().getFirst(), Literal.TRUE)
                        : written.arguments(),
                written.distinct(),
                written.filter(),
                Lists.map(whole.sortKey(), queries::sortOrder),
                whole.RESPECT() != null,
                written.span());
        WindowContext node = whole.window();
        if (node == null) {
            return call;
        }
        while (node.name() != null) {
            node = definition(node);
        }
        WindowSpec spec =
                new WindowSpec(expressions.all(node.expression()), Lists.map(node.sortKey(), queries::sortOrder));
        WrittenFrame frame = node.unit == null
                ? null
                : new WrittenFrame(
                        node.RANGE() != null,
                        bound(node.frameBound(0)),
                        node.BETWEEN() == null ? Bound.CURRENT : bound(node.frameBound(1)));
        return new UnresolvedWindow(call, ignoresNulls, spec, frame, call.span());
    }

    /// Refuses a clause that defines a name twice.
    static void check(@Nullable WindowClauseContext clause) {
        Set<String> names = new HashSet<>();
        for (NamedWindowContext named : clause == null ? List.<NamedWindowContext>of() : clause.namedWindow()) {
            if (!names.add(Syntax.lowerCaseName(named.name()))) {
                throw new QueryException(
                                INVALID_SYNTAX, "window \"" + Syntax.name(named.name()) + "\" is defined twice")
                        .at(Syntax.span(named.name()));
            }
        }
    }

    /// Within a WINDOW clause only earlier definitions are in reach, so none leads back to itself.
    private static WindowContext definition(WindowContext use) {
        String name = Syntax.lowerCaseName(use.name());
        for (ParserRuleContext around = use; around != null; around = around.getParent()) {
            WindowClauseContext clause = switch (around) {
                case SelectContext select -> select.windowClause();
                case QueryContext query -> query.windowClause();
                default -> null;
            };
            for (NamedWindowContext named : clause == null ? List.<NamedWindowContext>of() : clause.namedWindow()) {
                int place = use.start.getTokenIndex();
                boolean inReach = place < named.getParent().start.getTokenIndex() || place > named.stop.getTokenIndex();
                if (inReach && Syntax.lowerCaseName(named.name()).equals(name)) {
                    return named.window();
                }
            }
        }
        throw new QueryException(UNKNOWN_WINDOW, "window \"" + Syntax.name(use.name()) + "\" is not defined")
                .withHint("define it in a WINDOW clause")
                .at(Syntax.span(use));
    }

    private Bound bound(FrameBoundContext node) {
        return node.CURRENT() != null
                ? Bound.CURRENT
                : new Bound(
                        node.PRECEDING() != null ? Side.PRECEDING : Side.FOLLOWING,
                        expressions.optional(node.expression()));
    }
}
