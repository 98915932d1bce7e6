package dev.ingot.planner.rule;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.Subquery;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Shared;
import dev.ingot.planner.tree.Lists;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/// One walk of a plan, its subqueries and its shared definitions.
@SuppressWarnings({"ReferenceEquality", "unchecked"}) // identity shows change; the index matches rules to nodes
final class RuleWalk {
    private final RuleIndex index;
    private final RuleMonitor monitor;
    private final Set<Object> settledPlans;
    private final Set<Object> settledExprs;
    private final Map<Integer, Plan> definitions = new HashMap<>();
    private int subqueriesMet;

    RuleWalk(RuleIndex index, RuleMonitor monitor, Settled settled) {
        this.index = index;
        this.monitor = monitor;
        this.settledPlans = settled.under(index.rules());
        this.settledExprs = settled.under(index.exprRules());
    }

    Plan visit(Plan plan) {
        if (!monitor.repeats()) {
            return applyRules(visitExpressions(visitInputs(plan)));
        }
        Plan current = plan;
        for (int iteration = 1; !settledPlans.contains(current); iteration++) {
            Plan simplified = visitExpressions(current);
            current = applyRules(simplified);
            // Merging an operator into the one above cannot go on for ever, however tall their stack is.
            while (hasAbsorbedInput(simplified, current)) {
                simplified = visitExpressions(current);
                current = applyRules(simplified);
            }
            if (current == simplified) {
                current = visitInputs(simplified);
            }
            if (current == simplified || !monitor.mayRepeat(iteration)) {
                settledPlans.add(current);
            }
        }
        return current;
    }

    private static boolean hasAbsorbedInput(Plan before, Plan after) {
        return after != before
                && before.children().size() == 1
                && !after.children().isEmpty()
                && Lists.same(before.children().getFirst().children(), after.children());
    }

    private Plan visitInputs(Plan plan) {
        return plan instanceof Shared use
                ? use.withDefinition(Plans.rewriteOnce(use, definitions, this::visit))
                : plan.mapChildren(this::visit);
    }

    private Plan visitExpressions(Plan plan) {
        return Plans.mapExpressions(plan, this::visit);
    }

    private Plan applyRules(Plan plan) {
        for (Rewrite rule : index.rulesFor(plan)) {
            Plan rewritten = monitor.apply((Rule<Plan>) rule, plan);
            if (rewritten != plan) {
                return monitor.repeats() ? rewritten : applyLaterRules(rewritten, rule);
            }
        }
        return plan;
    }

    /// Offers what `fired` made to the rules that follow it in the batch.
    private Plan applyLaterRules(Plan plan, Rewrite fired) {
        Plan current = plan;
        for (Rewrite rule : index.rulesAfter(fired)) {
            if (index.rulesFor(current).contains(rule)) {
                current = monitor.apply((Rule<Plan>) rule, current);
            }
        }
        return current;
    }

    private Expr visit(Expr expr) {
        Expr current = expr;
        for (int iteration = 1; !Exprs.isLeaf(current) && !settledExprs.contains(current); iteration++) {
            int subqueriesBefore = subqueriesMet;
            Expr simplified = visitOperands(current);
            current = applyRules(simplified);
            if (current == simplified) {
                // Another batch with these expression rules may have other rules for a subquery's plan.
                if (subqueriesMet == subqueriesBefore) {
                    settledExprs.add(current);
                }
                break;
            }
            if (!monitor.mayRepeat(iteration)) {
                break;
            }
        }
        return current;
    }

    private Expr visitOperands(Expr expr) {
        Expr visited = expr.mapChildren(this::visit);
        if (visited instanceof Subquery subquery) {
            subqueriesMet++;
            return subquery.mapPlan(this::visit);
        }
        return visited;
    }

    private Expr applyRules(Expr expr) {
        for (Rewrite rule : index.rulesFor(expr)) {
            Expr rewritten = monitor.apply((ExprRule<Expr>) rule, expr);
            if (rewritten != expr) {
                return rewritten;
            }
        }
        return expr;
    }
}
