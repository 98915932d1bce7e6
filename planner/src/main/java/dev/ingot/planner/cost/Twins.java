package dev.ingot.planner.cost;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.PlanCopier;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.Scan;
import dev.ingot.planner.plan.Shared;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.source.TableSource;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/// Subplans that give the same rows, although under other attributes and perhaps with other columns of their tables.
final class Twins {
    /// Copies of identical plans are equal if their attributes are numbered from the same start.
    private record Form(Plan copy, List<DataType> types) {}

    private final AttributeIds ids;
    private final Plan widened;
    /// For each twin, where its columns are among those of `widened`.
    private final IdentityHashMap<Plan, List<Integer>> columns = new IdentityHashMap<>();

    private Twins(Plan widened, AttributeIds ids) {
        this.widened = widened;
        this.ids = ids;
    }

    /// Leaves out plans that give other rows each time, or whose order matters.
    static List<Twins> among(List<Plan> candidates, AttributeIds ids) {
        Map<TableSource, Set<Integer>> read = new HashMap<>();
        for (Plan candidate : candidates) {
            candidate.forEach(operator -> {
                if (operator instanceof Scan scan) {
                    read.computeIfAbsent(scan.source(), _ -> new TreeSet<>()).addAll(scan.columns());
                }
            });
        }
        Map<Form, Twins> byForm = new LinkedHashMap<>();
        for (Plan candidate : candidates) {
            Plan widened = widen(candidate, read, ids);
            List<DataType> types = new ArrayList<>();
            widened.forEach(operator -> types.addAll(Lists.map(Plans.definedBy(operator), Attribute::type)));
            Twins twins = byForm.computeIfAbsent(
                    new Form(PlanCopier.copy(widened, new AttributeIds()), types), _ -> new Twins(widened, ids));
            twins.columns.put(candidate, Lists.map(candidate.output(), widened.output()::indexOf));
        }
        return Lists.filter(
                byForm.values(),
                twins -> twins.columns.size() > 1
                        && Plans.isDeterministic(twins.widened)
                        && !SortedRows.comeFrom(twins.widened));
    }

    /// `plan` with the twins computed once, unless fewer than two of them are in it.
    Optional<Plan> shareIn(Plan plan) {
        int id = ids.nextId();
        List<Integer> used = List.copyOf(new TreeSet<>(Lists.flatMap(List.copyOf(columns.values()), places -> places)));
        Plan definition = PlanCopier.copy(Plans.select(widened, Lists.map(used, widened.output()::get)), ids);
        List<Plan> found = new ArrayList<>();
        Plan shared = plan.transformDown(node -> {
            List<Integer> places = columns.get(node);
            if (places == null) {
                return node;
            }
            found.add(node);
            return new Shared(id, definition, Lists.map(places, used::indexOf), node.output());
        });
        return found.size() > 1 ? Optional.of(shared) : Optional.empty();
    }

    /// Undoes column pruning at the top of `plan`, as far as to give every column in `read`.
    private static Plan widen(Plan plan, Map<TableSource, Set<Integer>> read, AttributeIds ids) {
        return switch (plan) {
            case Scan scan -> {
                List<Integer> wanted = List.copyOf(read.getOrDefault(scan.source(), Set.of()));
                yield new Scan(
                        scan.name(), scan.source(), wanted, Lists.map(wanted, index -> column(scan, index, ids)));
            }
            case Project project
            when Lists.all(project.assignments(), Assignment::isIdentity) -> widen(project.input(), read, ids);
            case Filter _, Join _ -> plan.mapChildren(input -> widen(input, read, ids));
            default -> plan;
        };
    }

    private static Attribute column(Scan scan, int index, AttributeIds ids) {
        int place = scan.columns().indexOf(index);
        Column column = scan.source().columns().get(index);
        return place < 0
                ? ids.fresh(column.name(), column.type())
                : scan.output().get(place);
    }
}
