package dev.ingot.planner.optimizer.operator;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Case;
import dev.ingot.planner.expr.Comparison;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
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
import dev.ingot.runtime.function.collection.Constructors;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// Builds no array for a generator that lists its elements, as `stack` does. The generator only counts, and the element
/// is a CASE on its position. So is each field that is read of listed structs, which are then not built either.
/// A single element, as `json_tuple` has, needs no generator.
///
/// What is not read is never evaluated, as an unused column is not.
public final class ChooseListedElements implements Rule<Project> {
    /// A CASE tests its conditions one by one.
    private static final int MOST_ELEMENTS = 32;

    @Override
    public Optional<Plan> rewrite(Project project, PlannerContext context) {
        if (!(project.input() instanceof Generate(Plan input, Generator generator))
                || !(generator.collection() instanceof Call(var constructor, List<Expr> elements))
                || !Constructors.listsParts(constructor)
                || elements.isEmpty()
                || elements.size() > MOST_ELEMENTS
                || !generator.collection().isDeterministic()) {
            return Optional.empty();
        }
        Attribute element = generator.parts().getFirst();
        Attribute position = generator.position();
        boolean splits = Lists.all(elements, ChooseListedElements::comesApartFreely);
        Map<Expr, Assignment> chosen = new LinkedHashMap<>();
        chosen.put(element, new Assignment(element, choose(position, elements)));
        Plan reader = project.mapExpressions(root -> root.transformUp(node -> {
            if (!splits || !(node instanceof Call read) || !readsPartOf(element, read)) {
                return node;
            }
            return chosen.computeIfAbsent(
                            read,
                            _ -> new Assignment(
                                    context.ids().freshFor(read),
                                    choose(
                                            position,
                                            Lists.map(
                                                    elements,
                                                    each -> read.withChildren(List.of(
                                                            each,
                                                            read.operands().getLast()))))))
                    .target();
        }));
        Generator counter = new Generator(
                new Literal(Lists.indexes(elements.size()), new NestedType.ArrayType(Primitive.INT)),
                false,
                position,
                List.of(context.ids().fresh("unused", Primitive.INT)));
        Plan counted = elements.size() == 1
                ? Plans.extend(input, List.of(new Assignment(position, new Literal(0, Primitive.INT))))
                : new Generate(input, counter);
        return Optional.of(reader.withChildren(List.of(Plans.extend(counted, List.copyOf(chosen.values())))));
    }

    private static boolean comesApartFreely(Expr element) {
        return Exprs.isLeaf(element) || (element instanceof Call call && Constructors.listsParts(call.function()));
    }

    private static boolean readsPartOf(Attribute element, Call read) {
        return element.type() instanceof NestedType.StructType
                && Access.readsByPosition(read.function())
                && read.operands().getFirst().equals(element);
    }

    private static Expr choose(Attribute position, List<Expr> values) {
        int last = values.size() - 1;
        return last == 0
                ? values.getFirst()
                : new Case(
                        Lists.map(
                                Lists.indexes(last),
                                index -> new Comparison(CompareOp.EQUAL, position, new Literal(index, Primitive.INT))),
                        values.subList(0, last),
                        values.getLast());
    }
}
