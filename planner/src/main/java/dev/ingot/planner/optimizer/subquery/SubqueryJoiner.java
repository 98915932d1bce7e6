package dev.ingot.planner.optimizer.subquery;

import dev.ingot.planner.expr.And;
import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.expr.Case;
import dev.ingot.planner.expr.Coalesce;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.IsNull;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Not;
import dev.ingot.planner.expr.NullSafeEqual;
import dev.ingot.planner.expr.Or;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.expr.Subquery;
import dev.ingot.planner.plan.Failures;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.tree.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/// Finds the subqueries in expressions over one input, and picks the kind of join that each needs where it stands.
final class SubqueryJoiner {
    private final OuterRows outer;
    private final AttributeIds ids;

    SubqueryJoiner(Plan input, AttributeIds ids) {
        this.outer = new OuterRows(input, ids);
        this.ids = ids;
    }

    /// The input with the joins and filters so far.
    Plan plan() {
        return outer.plan();
    }

    /// Keeps the rows for which `conjunct` is true.
    void filter(Expr conjunct) {
        boolean negated = conjunct instanceof Not;
        Expr test = conjunct instanceof Not(Expr operand) ? operand : conjunct;
        if (test instanceof Subquery subquery && subquery.kind() != Subquery.Kind.SCALAR) {
            existence(subquery, List.of()).filter(negated);
        } else {
            outer.filter(replace(conjunct, List.of(), true));
        }
    }

    Expr replaceSubqueries(Expr expr) {
        return replace(expr, List.of(), false);
    }

    /// @param guards what holds for the rows that evaluate `expr`
    /// @param onlyTruthMatters whether NULL may be given as FALSE
    private Expr replace(Expr expr, List<Expr> guards, boolean onlyTruthMatters) {
        if (!RewriteSubqueries.hasSubquery(expr)) {
            return expr;
        }
        return switch (expr) {
            case Subquery subquery
            when subquery.kind() == Subquery.Kind.SCALAR ->
                new ScalarSubquery(outer, ids).join(subquery.plan(), guards);
            case Subquery subquery ->
                onlyTruthMatters
                        ? existence(subquery, guards).matches()
                        : existence(subquery, guards).value();
            case And(var terms) ->
                new And(replaceInTurn(terms, guards, onlyTruthMatters, term -> isNot(term, Literal.FALSE)));
            case Or(var terms) ->
                new Or(replaceInTurn(terms, guards, onlyTruthMatters, term -> isNot(term, Literal.TRUE)));
            case Coalesce(var operands) -> new Coalesce(replaceInTurn(operands, guards, false, IsNull::new));
            case Case branches -> replaceInCase(branches, guards);
            default -> expr.mapChildren(child -> replace(child, guards, false));
        };
    }

    private Existence existence(Subquery subquery, List<Expr> guards) {
        List<Expr> operands = Lists.map(subquery.operands(), operand -> {
            Expr value = replace(operand, guards, false);
            Expr guarded = Failures.canFail(value, outer.plan()) ? Exprs.onlyIf(Predicates.and(guards), value) : value;
            return guarded.isDeterministic() ? guarded : outer.compute(guarded);
        });
        return Existence.of(subquery, operands, guards, outer, ids);
    }

    /// For operands that are each evaluated only if those before them satisfy `goesOn`.
    private List<Expr> replaceInTurn(
            List<Expr> operands, List<Expr> guards, boolean onlyTruthMatters, UnaryOperator<Expr> goesOn) {
        List<Expr> reached = new ArrayList<>(guards);
        List<Expr> replaced = new ArrayList<>();
        for (Expr operand : operands) {
            replaced.add(replace(operand, reached, onlyTruthMatters));
            addGuard(reached, goesOn.apply(replaced.getLast()));
        }
        return replaced;
    }

    private Expr replaceInCase(Case branches, List<Expr> guards) {
        List<Expr> reached = new ArrayList<>(guards);
        List<Expr> conditions = new ArrayList<>();
        List<Expr> results = new ArrayList<>();
        for (int i = 0; i < branches.conditions().size(); i++) {
            Expr condition = replace(branches.conditions().get(i), reached, true);
            List<Expr> taken = new ArrayList<>(reached);
            addGuard(taken, condition);
            conditions.add(condition);
            results.add(replace(branches.results().get(i), taken, false));
            addGuard(reached, isNot(condition, Literal.TRUE));
        }
        return new Case(conditions, results, replace(branches.otherwise(), reached, false));
    }

    /// A guard is evaluated a second time, so one that might then give another answer is left out.
    private static void addGuard(List<Expr> guards, Expr guard) {
        if (guard.isDeterministic()) {
            guards.add(guard);
        }
    }

    private static Expr isNot(Expr condition, Literal truth) {
        return new Not(new NullSafeEqual(condition, truth));
    }
}
