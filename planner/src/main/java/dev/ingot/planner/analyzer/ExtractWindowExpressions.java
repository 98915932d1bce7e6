package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import java.util.Optional;

/// Moves the window functions of the select list, QUALIFY and ORDER BY into operators, which come after HAVING.
/// QUALIFY then takes HAVING's place, as the filter that may read the items.
final class ExtractWindowExpressions extends AnalyzerRule implements Rule<QueryBlock> {
    @Override
    public Optional<Plan> rewrite(QueryBlock block, PlannerContext context) {
        boolean selectsWindow = Lists.any(block.items(), item -> WindowExpression.isIn(item.value()));
        Expr qualify = block.qualify();
        if (qualify != null && !selectsWindow && !WindowExpression.isIn(qualify)) {
            throw new QueryException(
                            AnalysisErrors.MISPLACED_AGGREGATE,
                            "QUALIFY needs a window function, in it or in the select list")
                    .withHint("WHERE filters rows, and HAVING filters groups")
                    .at(block.span());
        }
        if (block.grouping() != null
                || (qualify == null
                        && !selectsWindow
                        && !Lists.any(block.orderBy(), order -> WindowExpression.isIn(order.key())))) {
            return Optional.empty();
        }
        try {
            return Optional.of(new WindowStack(block).build());
        } catch (QueryException e) {
            throw e.at(block.span());
        }
    }
}
