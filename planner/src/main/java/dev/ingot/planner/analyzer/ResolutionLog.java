package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.unresolved.UnresolvedExpr;
import dev.ingot.planner.unresolved.UnresolvedSubquery;
import dev.ingot.runtime.error.Span;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// Ties resolved expressions, which have no place in the text, back to what was written.
final class ResolutionLog {
    private final IdentityHashMap<Expr, Expr> results = new IdentityHashMap<>(8);
    private final Set<Expr> constants = Collections.newSetFromMap(new IdentityHashMap<>(0));
    private final Map<Attribute, Span> ungroupedUses = new HashMap<>();
    private final Map<Span, List<String>> outerNames = new HashMap<>();

    void record(UnresolvedExpr written, Expr resolved) {
        results.put(written, resolved);
    }

    void recordUngrouped(Attribute column, Span place) {
        ungroupedUses.putIfAbsent(column, place);
    }

    void recordOuterNames(UnresolvedSubquery subquery, List<String> names) {
        outerNames.put(subquery.span(), names);
    }

    /// The outer columns that a subquery reads, once for each time that it names them.
    List<String> outerNames(UnresolvedSubquery subquery) {
        return outerNames.getOrDefault(subquery.span(), List.of());
    }

    void recordConstants(Expr written) {
        written.forEach(node -> {
            if (node instanceof Literal) {
                constants.add(node);
            }
        });
    }

    /// Whether the text has this very constant, rather than the analyzer having made it.
    boolean isWritten(Literal constant) {
        return constants.contains(constant);
    }

    Expr resultOf(Expr written) {
        return results.getOrDefault(written, written);
    }

    /// Where the text first reads a column outside any aggregate.
    Optional<Span> ungroupedUse(Attribute column) {
        return Optional.ofNullable(ungroupedUses.get(column));
    }
}
