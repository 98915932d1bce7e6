package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.PlanSize;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.type.DataType;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What a query can see beyond its own FROM clause.
///
/// @param ctes the latest CTE in reach, which leads to the earlier ones
/// @param outer the columns of the queries around it
/// @param views the views whose queries it is part of, outermost first
record Environment(
        Analysis analysis, @Nullable Cte ctes, @Nullable OuterScope outer, List<String> views) {
    private static final int MAX_VIEW_DEPTH = 100;

    /// What analyzing a view takes of the stack, in levels of a tree.
    private static final int LEVELS_PER_VIEW = 10;

    /// What a query costs to analyze, beside a node of an expression.
    private static final int STEPS_PER_QUERY = 8;

    Environment(Analysis analysis) {
        this(analysis, null, null, List.of());
    }

    Plan analyze(Plan query) {
        return resolve(query).plan();
    }

    /// Also gives the names of the columns. Parts of the query may be resolved already.
    Resolved resolve(Plan query) {
        analysis.countSteps(STEPS_PER_QUERY);
        Plan enclosed = query.transformUp(node ->
                node.children().isEmpty() && !(node instanceof Resolved) ? new PendingRelation(node, this) : node);
        return (Resolved) Analyzer.RULES.execute(enclosed, analysis.context());
    }

    Environment with(Cte cte) {
        return new Environment(analysis, cte, outer, views);
    }

    Environment inside(OuterScope scope) {
        return new Environment(analysis, ctes, scope, views);
    }

    /// A view sees only the catalog.
    Environment insideView(String name) {
        List<String> path = Lists.concat(views, List.of(name));
        if (Lists.any(views, name::equalsIgnoreCase)) {
            throw new QueryException(
                    AnalysisErrors.RECURSIVE_VIEW,
                    "view \"" + name + "\" would read itself: " + String.join(" -> ", path));
        }
        if (path.size() > MAX_VIEW_DEPTH) {
            throw new QueryException(
                    AnalysisErrors.VIEWS_TOO_DEEP, "views are nested more than " + MAX_VIEW_DEPTH + " deep");
        }
        PlanSize.checkDepth(LEVELS_PER_VIEW * path.size());
        return new Environment(analysis, null, null, path);
    }

    Attribute fresh(String name, DataType type) {
        return analysis.context().ids().fresh(name, type);
    }

    NameMatching names() {
        return analysis.context().settings().caseSensitive() ? NameMatching.EXACT : NameMatching.ANY_CASE;
    }

    ZoneId zone() {
        return analysis.context().settings().timeZone();
    }

    TypeCoercion coercion() {
        return new TypeCoercion(zone());
    }

    /// How often a column of some outer query has been read so far. If analyzing a query raises it, that is correlated.
    int outerReferenceCount() {
        return outer == null ? 0 : outer.referenceCount();
    }
}
