package dev.ingot.planner.analyzer;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import org.jspecify.annotations.Nullable;

/// The place of an expression, which decides whether it may aggregate.
enum Clause {
    SELECT("the select list", null),
    HAVING("HAVING", null),
    QUALIFY("QUALIFY", null),
    ORDER_BY("ORDER BY", null),
    PIVOT("PIVOT", null),
    WHERE("WHERE", AnalysisErrors.MISPLACED_AGGREGATE),
    GROUP_BY("GROUP BY", AnalysisErrors.MISPLACED_AGGREGATE),
    JOIN("a join's condition", AnalysisErrors.INVALID_EXPRESSION),
    LIMIT("LIMIT or OFFSET", AnalysisErrors.INVALID_EXPRESSION),
    VALUES("VALUES", AnalysisErrors.INVALID_USE),
    TABLE_FUNCTION("the arguments of a table function", AnalysisErrors.INVALID_EXPRESSION),
    AGGREGATE("the arguments of another aggregate", AnalysisErrors.NESTED_AGGREGATE),
    AGGREGATE_FILTER("FILTER", AnalysisErrors.MISPLACED_AGGREGATE);

    private final String text;
    private final @Nullable String refusal;

    Clause(String text, @Nullable SqlState refusal) {
        this.text = text;
        this.refusal = refusal == null ? null : refusal.code();
    }

    String text() {
        return text;
    }

    boolean allowsAggregates() {
        return refusal == null;
    }

    void checkAllowsAggregates() {
        if (refusal != null) {
            QueryException error = new QueryException(new SqlState(refusal), "an aggregate is not allowed in " + text);
            throw this == WHERE ? error.withHint("HAVING filters groups") : error;
        }
    }
}
