package dev.ingot.planner.optimizer.pushdown;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.plan.ConjunctSplit;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/// The common step of the rules that move part of a filter below its input.
final class FilterPush {
    private FilterPush() {}

    /// Moves the wanted conjuncts below an input that passes on every row for which they are true.
    ///
    /// @param below gives the filter's input with a predicate applied beneath it
    static Optional<Plan> push(Filter filter, Predicate<Expr> wanted, Function<Expr, Plan> below) {
        ConjunctSplit split = ConjunctSplit.keepingRows(Predicates.conjuncts(filter.predicate()), filter, wanted);
        return split.moved().isEmpty()
                ? Optional.empty()
                : Optional.of(Plans.filter(below.apply(Predicates.and(split.moved())), split.kept()));
    }

    /// An operator of one input, with a filter on that input.
    static Plan beneath(Plan operator, Expr predicate) {
        return operator.mapChildren(input -> new Filter(input, predicate));
    }
}
