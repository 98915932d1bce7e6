package dev.ingot.planner.rule;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Subquery;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Shared;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;

/// One walk of a plan, its subqueries and its shared definitions.
///
/// Rules are local, so a subtree on which all of them have declined is settled for good. Remembering those makes a
/// rewrite cost only the nodes that it created.
@SuppressWarnings({"ReferenceEquality", "unchecked"}) // identity shows change; the index matches rules to nodes
final class RuleWalk {
    private final RuleIndex index;
    private final RuleMonitor monitor;
    private final Set<Object> settled = Collections.newSetFromMap(new IdentityHashMap<>(128));
    private final Map<Integer, Plan> definitions = new HashMap<>();

    RuleWalk(RuleIndex index, RuleMonitor monitor) {
        this.index = index;
        this.monitor = monitor;
    }

    Plan visit(Plan plan) {
        if (!monitor.repeats()) {
            return applyRules(visitExpressions(visitInputs(plan)));
        }
        Plan current = plan;
        for (int iteration = 1; !settled.contains(current); iteration++) {
            Plan simplified = visitExpressions(current);
            Plan next = applyRules(simplified);
            if (next == simplified) {
                next = visitInputs(simplified);
            }
            if (next == simplified || !monitor.mayRepeat(iteration)) {
                settled.add(next);
            }
            current = next;
        }
        return current;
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
        if (expr instanceof Attribute || expr instanceof Literal) {
            return expr;
        }
        Expr current = expr;
        for (int iteration = 1; !settled.contains(current); iteration++) {
            Expr simplified = visitSubquery(current.mapChildren(this::visit));
            current = applyRules(simplified);
            if (current == simplified || !monitor.mayRepeat(iteration)) {
                settled.add(current);
            }
        }
        return current;
    }

    private Expr visitSubquery(Expr expr) {
        return expr instanceof Subquery subquery ? subquery.mapPlan(this::visit) : expr;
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
