package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.WindowCall;
import dev.ingot.planner.expr.WindowSpec;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.planner.unresolved.UnresolvedWindow;
import dev.ingot.planner.unresolved.UnresolvedWindow.Bound;
import dev.ingot.planner.unresolved.UnresolvedWindow.Side;
import dev.ingot.planner.unresolved.UnresolvedWindow.WrittenFrame;
import dev.ingot.runtime.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/// Spells a call with OVER as Spark does in a column's name, with every default filled in.
///
/// @param spell does so for the parts
record WindowNames(UnresolvedWindow window, ResolutionLog log, Function<Expr, String> spell) {
    String name() {
        List<String> clauses = new ArrayList<>();
        WindowSpec spec = window.spec();
        if (!spec.partition().isEmpty()) {
            clauses.add("PARTITION BY " + String.join(", ", Lists.map(spec.partition(), spell)));
        }
        if (!spec.order().isEmpty()) {
            clauses.add("ORDER BY "
                    + String.join(
                            ", ",
                            Lists.map(spec.order(), order -> AggregateNames.sortKey(spell.apply(order.key()), order))));
        }
        clauses.add(frame());
        return call() + " OVER (" + String.join(" ", clauses) + ")";
    }

    private String call() {
        UnresolvedFunction call = window.call();
        String name = call.name();
        if (!WindowResolver.NAMES.contains(name)) {
            return spell.apply(call);
        }
        List<String> given = Lists.map(call.arguments(), spell);
        List<String> defaults = switch (name) {
            case "lag", "lead" -> List.of("", "1", "NULL");
            case "ntile" -> List.of("1");
            default -> given;
        };
        return (name.endsWith("rank") ? name.toUpperCase(Locale.ROOT) : name) + "("
                + String.join(", ", Lists.concat(given, defaults.subList(given.size(), defaults.size()))) + ")"
                + (name.equals("nth_value") && window.ignoresNulls() ? " ignore nulls" : "");
    }

    private String frame() {
        String name = window.call().name();
        WindowCall call = log.resultOf(window) instanceof WindowExpression resolved ? resolved.call() : null;
        if (call instanceof WindowCall.Pick pick && (name.equals("lag") || name.equals("lead"))) {
            String bound = (pick.frame().maxRows() == 1 ? 0 : pick.position()) + " FOLLOWING";
            return "ROWS BETWEEN " + bound + " AND " + bound;
        }
        WrittenFrame frame =
                call instanceof WindowCall.Ranking ? WindowResolver.rankingFrame(name) : window.frameOrDefault();
        return (frame.range() ? "RANGE" : "ROWS") + " BETWEEN " + bound(frame.start(), frame.range()) + " AND "
                + bound(frame.end(), frame.range());
    }

    /// Spark holds PRECEDING as a negated FOLLOWING, and no longer sees that once it has cast it to the key's type.
    private String bound(Bound bound, boolean range) {
        Expr offset = bound.offset();
        if (offset == null) {
            return bound.side() == Side.CURRENT_ROW ? "CURRENT ROW" : "UNBOUNDED " + bound.side();
        }
        DataType type = log.resultOf(offset).type();
        DataType key =
                range ? log.resultOf(window.spec().order().getFirst().key()).type() : type;
        return bound.side() == Side.PRECEDING && !key.equals(type) && !key.isDateTime()
                ? "(- " + spell.apply(offset) + ") FOLLOWING"
                : spell.apply(offset) + " " + bound.side();
    }
}
