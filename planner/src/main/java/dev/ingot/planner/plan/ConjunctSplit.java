package dev.ingot.planner.plan;

import dev.ingot.planner.expr.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/// The conjuncts of a predicate, split into those that move to be tested earlier and those that stay. Both keep their
/// order. A nondeterministic conjunct never moves, and one that can fail never moves ahead of a guard.
public record ConjunctSplit(List<Expr> moved, List<Expr> kept) {
    /// For a move to a place that no other rows reach, so that only earlier conjuncts are guards.
    public static ConjunctSplit keepingRows(List<Expr> conjuncts, Plan scope, Predicate<Expr> wanted) {
        return split(conjuncts, scope, wanted, false);
    }

    /// For a move below an operator that drops rows, which is itself a guard.
    public static ConjunctSplit acrossGuard(List<Expr> conjuncts, Plan scope, Predicate<Expr> wanted) {
        return split(conjuncts, scope, wanted, true);
    }

    private static ConjunctSplit split(List<Expr> conjuncts, Plan scope, Predicate<Expr> wanted, boolean guarded) {
        List<Expr> moved = new ArrayList<>();
        List<Expr> kept = new ArrayList<>();
        for (Expr conjunct : conjuncts) {
            boolean moves = wanted.test(conjunct)
                    && conjunct.isDeterministic()
                    && ((!guarded && kept.isEmpty()) || !Failures.canFail(conjunct, scope));
            (moves ? moved : kept).add(conjunct);
        }
        return new ConjunctSplit(moved, kept);
    }
}
