package dev.ingot.planner.optimizer.pushdown;

import dev.ingot.planner.expr.And;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Or;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.optimizer.expression.Membership;
import dev.ingot.planner.plan.Failures;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/// Derives from a disjunction that spans a join what it implies of each table, and of each column that all its terms
/// compare with constants, and filters by that first. The disjunction itself stays.
public final class PushExtraPredicateThroughJoin implements Rule<Join> {
    @Override
    public Optional<Plan> rewrite(Join join, PlannerContext context) {
        Plan left = join.type().keepsUnmatchedLeft() ? join.left() : filtered(join.left(), join.condition());
        Plan right = join.type().keepsUnmatchedRight() ? join.right() : filtered(join.right(), join.condition());
        return Lists.same(List.of(left, right), join.children())
                ? Optional.empty()
                : Optional.of(join.withInputs(left, right));
    }

    private static Plan filtered(Plan side, Expr condition) {
        List<Expr> implied = new ArrayList<>();
        for (Expr conjunct : Predicates.conjuncts(condition)) {
            if (conjunct instanceof Or or) {
                tables(side).forEach(table -> addImplied(or, table, implied));
            }
        }
        return Plans.filter(side, implied);
    }

    private static List<Plan> tables(Plan plan) {
        return plan instanceof Join join && join.type() == JoinType.INNER
                ? Lists.concat(tables(join.left()), tables(join.right()))
                : List.of(plan);
    }

    private static void addImplied(Or or, Plan table, List<Expr> implied) {
        List<Attribute> columns = table.output();
        Expr onTable = weaken(
                or, term -> term.readsOnly(columns) && term.readsAny(columns) && Failures.isMovable(term, table));
        if (onTable.equals(Literal.TRUE)) {
            return;
        }
        Set<Attribute> read = onTable.references();
        if (read.size() > 1) {
            for (Attribute column : read) {
                implied.addAll(Predicates.conjuncts(weaken(onTable, term -> Membership.isTestOf(term, column))));
            }
        }
        implied.add(onTable);
    }

    /// The strongest predicate that follows from `predicate` and is made of its usable terms.
    private static Expr weaken(Expr predicate, Predicate<Expr> usable) {
        return switch (predicate) {
            case And(var terms) -> Predicates.and(Lists.map(terms, term -> weaken(term, usable)));
            case Or(var terms) -> {
                List<Expr> weakened = Lists.map(terms, term -> weaken(term, usable));
                yield weakened.contains(Literal.TRUE) ? Literal.TRUE : Predicates.or(weakened);
            }
            default -> usable.test(predicate) ? predicate : Literal.TRUE;
        };
    }
}
