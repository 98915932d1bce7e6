package dev.ingot.planner.optimizer.pushdown;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.expr.Substitution;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Shared;
import dev.ingot.planner.rule.Pass;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.tree.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/// Keeps a shared subplan from making rows that none of its uses wants. Where every use tests a column against
/// constants, the definition is filtered by the disjunction of those tests. Each use keeps its own.
public final class PushPredicateIntoShared implements Pass {
    /// A use, and the conjuncts of the filter just above it.
    private record Use(Shared shared, List<Expr> conjuncts) {
        /// What the use demands of a column of the definition, or TRUE.
        Expr demand(int column) {
            int index = shared.columns().indexOf(column);
            if (index < 0) {
                return Literal.TRUE;
            }
            Attribute own = shared.output().get(index);
            Expr tests = Predicates.and(
                    Lists.filter(conjuncts, conjunct -> InferFiltersFromConstraints.constrains(conjunct, own)));
            return new Substitution(Map.of(own, shared.definition().output().get(column))).apply(tests);
        }
    }

    @Override
    public Plan rewrite(Plan plan, PlannerContext context) {
        Map<Integer, List<Use>> uses = new HashMap<>();
        IdentityHashMap<Shared, Expr> predicates = new IdentityHashMap<>();
        Plans.forEachOperator(plan, operator -> {
            if (operator instanceof Filter(Shared use, Expr predicate)) {
                predicates.put(use, predicate);
            } else if (operator instanceof Shared use) {
                Expr predicate = predicates.remove(use);
                uses.computeIfAbsent(use.id(), _ -> new ArrayList<>())
                        .add(new Use(use, predicate == null ? List.of() : Predicates.conjuncts(predicate)));
            }
        });
        return uses.isEmpty() ? plan : filtered(plan, uses, new HashMap<>());
    }

    private static Plan filtered(Plan plan, Map<Integer, List<Use>> uses, Map<Integer, Plan> definitions) {
        if (!(plan instanceof Shared use)) {
            return plan.mapChildren(child -> filtered(child, uses, definitions));
        }
        return use.withDefinition(Plans.rewriteOnce(
                use,
                definitions,
                definition -> Plans.filter(
                        filtered(definition, uses, definitions),
                        wanted(uses.getOrDefault(use.id(), List.of()), definition))));
    }

    private static List<Expr> wanted(List<Use> uses, Plan definition) {
        return IntStream.range(0, definition.output().size())
                .mapToObj(column ->
                        uses.stream().map(use -> use.demand(column)).distinct().toList())
                .filter(demands -> !demands.contains(Literal.TRUE))
                .map(Predicates::or)
                .toList();
    }
}
