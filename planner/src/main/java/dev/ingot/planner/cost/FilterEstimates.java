package dev.ingot.planner.cost;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.filter.ScanFilter;
import dev.ingot.runtime.type.Range;
import java.util.ArrayList;
import java.util.List;

/// What a filter leaves of its input's rows and values.
final class FilterEstimates {
    private FilterEstimates() {}

    static Estimate of(Estimate input, Expr predicate) {
        return of(input, Predicates.conjuncts(predicate), Selectivity.of(predicate, input));
    }

    /// @param kept the share of rows for which all the conjuncts are true
    static Estimate of(Estimate input, List<Expr> conjuncts, double kept) {
        List<Attribute> asked = new ArrayList<>();
        List<ColumnEstimate> answers = new ArrayList<>();
        return new Estimate(input.rows() * kept, column -> {
            int index = asked.indexOf(column);
            if (index >= 0) {
                return answers.get(index);
            }
            ColumnEstimate before = input.columns().find(column);
            if (before == null) {
                return null;
            }
            asked.add(column);
            answers.add(filtered(column, before, input, conjuncts, kept));
            return answers.getLast();
        });
    }

    /// Conjuncts on the column alone remove some of its values outright; the others remove rows at random.
    private static ColumnEstimate filtered(
            Attribute column, ColumnEstimate before, Estimate input, List<Expr> conjuncts, double kept) {
        List<Attribute> alone = List.of(column);
        List<Expr> own = Lists.filter(conjuncts, conjunct -> conjunct.readsAny(alone) && conjunct.readsOnly(alone));
        if (own.isEmpty()) {
            return before.thinned(input.rows(), kept);
        }
        Expr predicate = Predicates.and(own);
        double ownShare = own.size() == conjuncts.size() ? kept : Math.max(kept, Selectivity.of(predicate, input));
        Range range = before.range();
        for (ScanFilter filter : ScanPredicate.divide(predicate, alone).filters()) {
            if (filter instanceof ScanFilter.InRange(var _, Range bounds, boolean negated)
                    && !negated
                    && range != null
                    && range.overlaps(bounds)) {
                range = range.intersect(bounds);
            }
        }
        double valueShare = Math.min(1, Selectivity.of(predicate, input) / Math.max(0.01, 1 - before.nullFraction()));
        return before.narrowed(valueShare, range)
                .thinned(input.rows() * ownShare, ownShare == 0 ? 1 : kept / ownShare)
                .atMost(input.rows() * kept);
    }
}
