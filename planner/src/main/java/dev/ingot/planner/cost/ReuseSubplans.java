package dev.ingot.planner.cost;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.PlanCopier;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Scan;
import dev.ingot.planner.plan.Shared;
import dev.ingot.planner.rule.Pass;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/// Computes identical subplans once, where that is cheaper. Often it is not: the rows have to be kept, and no use's
/// runtime filters can reach a subplan that other uses read too.
final class ReuseSubplans implements Pass {
    @Override
    public Plan rewrite(Plan plan, PlannerContext context) {
        return Definitions.rewriteEach(plan, root -> reuse(root, context));
    }

    private static Plan reuse(Plan plan, PlannerContext context) {
        Map<Integer, List<Plan>> alike = new LinkedHashMap<>();
        collect(plan, alike);
        Plan current = plan;
        // Larger subplans come first. Once one is shared, those within it are no longer found.
        for (List<Plan> candidates : List.copyOf(alike.values()).reversed()) {
            for (List<Plan> twins : candidates.size() < 2 ? List.<List<Plan>>of() : identical(candidates)) {
                Optional<Plan> shared = share(current, twins, context.ids());
                if (shared.isPresent()) {
                    current = CostModel.of(context)
                            .improve(current, List.of(shared.get()))
                            .orElse(current);
                }
            }
        }
        return current;
    }

    /// Files subplans, inputs first, under a hash of their operators and tables, which it returns.
    private static int collect(Plan plan, Map<Integer, List<Plan>> alike) {
        int hash = plan instanceof Scan scan
                ? scan.name().hashCode()
                : plan.getClass().getName().hashCode();
        for (Plan input : plan.children()) {
            hash = 31 * hash + collect(input, alike);
        }
        if (plan instanceof Aggregate || plan instanceof Join || plan instanceof Filter) {
            alike.computeIfAbsent(hash, _ -> new ArrayList<>()).add(plan);
        }
        return hash;
    }

    /// Copies of identical plans are equal if their attributes are numbered from the same start.
    private static List<List<Plan>> identical(List<Plan> candidates) {
        record Form(Plan plan, List<DataType> types) {}
        Map<Form, List<Plan>> byForm = new LinkedHashMap<>();
        for (Plan candidate : candidates) {
            List<DataType> types = new ArrayList<>();
            candidate.forEach(operator -> types.addAll(Lists.map(Plans.definedBy(operator), Attribute::type)));
            byForm.computeIfAbsent(
                            new Form(PlanCopier.copy(candidate, new AttributeIds()), types), _ -> new ArrayList<>())
                    .add(candidate);
        }
        return Lists.filter(
                byForm.values(),
                twins -> twins.size() > 1
                        && Plans.isDeterministic(twins.getFirst())
                        && !SortedRows.comeFrom(twins.getFirst()));
    }

    private static Optional<Plan> share(Plan plan, List<Plan> twins, AttributeIds ids) {
        Set<Plan> absent = Collections.newSetFromMap(new IdentityHashMap<>());
        absent.addAll(twins);
        int id = ids.nextId();
        Plan definition = PlanCopier.copy(twins.getFirst(), ids);
        List<Integer> columns = Lists.indexes(definition.output().size());
        Plan shared = plan.transformDown(
                node -> absent.remove(node) ? new Shared(id, definition, columns, node.output()) : node);
        return twins.size() - absent.size() > 1 ? Optional.of(shared) : Optional.empty();
    }
}
