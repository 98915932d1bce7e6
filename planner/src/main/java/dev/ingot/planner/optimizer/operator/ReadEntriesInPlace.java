package dev.ingot.planner.optimizer.operator;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.plan.Generate;
import dev.ingot.planner.plan.Generator;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.function.collection.Access;
import dev.ingot.runtime.function.collection.Maps;
import dev.ingot.runtime.type.NestedType;
import java.util.List;
import java.util.Optional;

/// Generates from a map itself rather than from its `map_entries`, if only the entries' fields are read. Those are the
/// map's keys and values, in the same order.
public final class ReadEntriesInPlace implements Rule<Project> {
    @Override
    public Optional<Plan> rewrite(Project project, PlannerContext context) {
        if (!(project.input() instanceof Generate(Plan input, Generator generator))
                || !(generator.collection() instanceof Call(var function, List<Expr> operands))
                || !Maps.listsEntries(function)) {
            return Optional.empty();
        }
        Attribute entry = generator.parts().getFirst();
        List<Attribute> parts = Lists.map(
                ((NestedType.StructType) entry.type()).fields(),
                field -> context.ids().fresh(field.name(), field.type()));
        Plan reader = project.mapExpressions(root -> root.transformUp(node -> node instanceof Call read
                        && Access.readsByPosition(read.function())
                        && read.operands().getFirst().equals(entry)
                        && read.operands().getLast() instanceof Literal(Integer field, var _)
                ? parts.get(field)
                : node));
        if (Lists.any(Plans.expressions(reader), root -> root.readsAny(List.of(entry)))) {
            return Optional.empty();
        }
        Generator ofMap = new Generator(operands.getFirst(), generator.outer(), generator.position(), parts);
        return Optional.of(reader.withChildren(List.of(new Generate(input, ofMap))));
    }
}
