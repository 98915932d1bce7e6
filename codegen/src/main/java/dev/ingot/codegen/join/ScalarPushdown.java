package dev.ingot.codegen.join;

import dev.ingot.codegen.scan.ScanPushdown;
import dev.ingot.planner.cost.ScanPredicate;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Cast;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.optimizer.expression.ConstantFolding;
import dev.ingot.planner.physical.JoinKind;
import dev.ingot.planner.physical.PhysicalJoin;
import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.runtime.filter.ScanFilter;
import dev.ingot.runtime.function.Constants;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/// Turns comparisons with a scalar subquery into filters of scans. The subquery is a join's build side, so its value is
/// known by the time the scans start.
public final class ScalarPushdown {
    private ScalarPushdown() {}

    /// A join that [JoinBuild#isScalar], filtered by `predicate`. The terms that scans have taken over are left out.
    public static PhysicalJoin apply(PhysicalJoin join, Expr predicate, JoinBuild build) {
        PhysicalPlan probe = join.probe();
        List<Expr> rest = new ArrayList<>();
        for (Expr term : Predicates.conjuncts(predicate)) {
            Expr known = term.transformUp(node -> valueOf(node, build).orElse(node));
            List<Attribute> read = List.copyOf(known.references());
            List<ScanFilter> filters = read.size() == 1 && predicate.isDeterministic()
                    ? ScanPredicate.divide(known, read).filters()
                    : List.of();
            if (filters.isEmpty()) {
                rest.add(term);
                continue;
            }
            ScanPushdown pushed = ScanPushdown.of(probe, read.getFirst(), filters.getFirst());
            probe = pushed.plan();
            if (!pushed.complete()) {
                rest.add(term);
            }
        }
        return new PhysicalJoin(
                join.id(),
                probe,
                join.build(),
                JoinKind.INNER,
                join.strategy(),
                join.keys(),
                Predicates.and(rest),
                null,
                join.estimatedRows());
    }

    private static Optional<Expr> valueOf(Expr node, JoinBuild build) {
        return switch (node) {
            case Attribute column
            when build.output().contains(column) -> build.field(column).constantAt(build.onlyRow());
            case Cast cast
            when cast.operand() instanceof Literal(Object value, var _) ->
                ConstantFolding.invoke(cast.function(), Collections.singletonList(value), Constants.allowance());
            default -> Optional.empty();
        };
    }
}
