package dev.ingot.planner.optimizer.operator;

import dev.ingot.planner.expr.And;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Case;
import dev.ingot.planner.expr.Coalesce;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.HigherOrder;
import dev.ingot.planner.expr.InList;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Or;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// Computes a function call that a projection or an aggregate repeats in a projection below it. The call must be one
/// that every row evaluates anyway, so that it leaves no guard behind.
public final class EliminateCommonSubexpressions implements Rule<Plan> {
    @Override
    public Optional<Plan> rewrite(Plan plan, PlannerContext context) {
        List<Expr> unguarded = switch (plan) {
            case Project project -> Plans.expressions(project);
            case Aggregate aggregate ->
                Lists.concat(
                        Lists.map(aggregate.keys(), Assignment::value),
                        Lists.flatMap(
                                aggregate.calls(),
                                call -> call.filter().equals(Literal.TRUE)
                                        ? call.arguments()
                                        : List.of(call.filter())));
            default -> List.of();
        };
        Set<Expr> candidates = new LinkedHashSet<>();
        unguarded.forEach(root -> addUnguardedCalls(root, candidates));
        if (candidates.isEmpty()) {
            return Optional.empty();
        }
        Map<Expr, Integer> uses = new LinkedHashMap<>();
        Plans.expressions(plan).forEach(root -> countUses(root, candidates, uses));
        Map<Expr, Attribute> hoisted = new LinkedHashMap<>();
        Plan rewritten = plan.mapExpressions(root ->
                root.transformDown(node -> node instanceof Call call && uses.getOrDefault(call, 0) > 1
                        ? hoisted.computeIfAbsent(
                                call, _ -> context.ids().fresh(call.function().name(), call.type()))
                        : node));
        List<Assignment> columns = Assignment.zip(List.copyOf(hoisted.values()), List.copyOf(hoisted.keySet()));
        return columns.isEmpty()
                ? Optional.empty()
                : Optional.of(rewritten.mapChildren(input -> Plans.extend(input, columns)));
    }

    private static void addUnguardedCalls(Expr expr, Set<Expr> calls) {
        if (expr instanceof Call && expr.isDeterministic()) {
            calls.add(expr);
        }
        List<Expr> operands = expr.children();
        boolean stopsEarly = expr instanceof And
                || expr instanceof Or
                || expr instanceof Case
                || expr instanceof Coalesce
                || expr instanceof HigherOrder
                || expr instanceof InList;
        // Once an operand is NULL, those after it need not be evaluated either.
        for (int i = 0; i < operands.size() && (i == 0 || !stopsEarly); i++) {
            if (i == 0 || !operands.get(i).canFail()) {
                addUnguardedCalls(operands.get(i), calls);
            }
        }
    }

    /// A repeat is not searched further, since its parts go wherever it goes.
    private static void countUses(Expr expr, Set<Expr> candidates, Map<Expr, Integer> uses) {
        if (!(expr instanceof Call && candidates.contains(expr)) || uses.merge(expr, 1, Integer::sum) == 1) {
            expr.children().forEach(child -> countUses(child, candidates, uses));
        }
    }
}
