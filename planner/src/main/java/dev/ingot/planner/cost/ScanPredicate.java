package dev.ingot.planner.cost;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.parameter.BoundPlans;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.filter.ScanFilter;
import dev.ingot.runtime.type.Range;
import java.util.ArrayList;
import java.util.List;

/// A predicate, divided into what scan kernels can test and what needs generated code. Kernels cannot fail, so they
/// may go first; the other conjuncts keep their order.
///
/// @param filters their columns are indexes into the list that it was divided against
/// @param pushed the conjuncts that `filters` stand for
public record ScanPredicate(List<ScanFilter> filters, List<Expr> pushed, List<Expr> rest) {
    static final ScanPredicate NONE = new ScanPredicate(List.of(), List.of(), List.of());

    /// A conjunct that has parameters is judged by the values that it is being planned with.
    public static ScanPredicate divide(Expr predicate, List<Attribute> columns) {
        ScanFilterTranslator translator = new ScanFilterTranslator(columns);
        List<ScanFilter> filters = new ArrayList<>();
        List<Expr> pushed = new ArrayList<>();
        List<Expr> rest = new ArrayList<>();
        for (Expr conjunct : Predicates.conjuncts(predicate)) {
            ScanFilter filter = translator.translate(BoundPlans.sampled(conjunct));
            if (filter == null) {
                rest.add(conjunct);
            } else {
                pushed.add(conjunct);
                add(filter, filters);
            }
        }
        filters.removeIf(filter -> filter instanceof ScanFilter.IsNotNull(int column)
                && Lists.any(filters, other -> rejectsNull(other, column)));
        return new ScanPredicate(filters, pushed, rest);
    }

    private static boolean rejectsNull(ScanFilter filter, int column) {
        return filter.column() == column && !filter.passesNull() && !(filter instanceof ScanFilter.IsNotNull);
    }

    /// Bounds on one column merge into one range.
    private static void add(ScanFilter filter, List<ScanFilter> filters) {
        if (filter instanceof ScanFilter.InRange(int column, Range range, boolean negated) && !negated) {
            for (int i = 0; i < filters.size(); i++) {
                if (filters.get(i) instanceof ScanFilter.InRange earlier
                        && earlier.column() == column
                        && !earlier.negated()
                        && earlier.range().overlaps(range)) {
                    filters.set(
                            i, new ScanFilter.InRange(column, earlier.range().intersect(range), false));
                    return;
                }
            }
        }
        filters.add(filter);
    }
}
