package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.SetOperation;
import dev.ingot.planner.plan.Union;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedSetOperation;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// Casts the inputs of a set operation to common types. The first input names the columns.
final class WidenSetOperationTypes extends AnalyzerRule implements Rule<UnresolvedSetOperation> {
    @Override
    public Optional<Plan> rewrite(UnresolvedSetOperation operation, PlannerContext context) {
        if (!Lists.all(operation.children(), Resolved.class::isInstance)) {
            return Optional.empty();
        }
        Environment environment = ((Resolved) operation.children().getFirst()).environment();
        List<Plan> plans = Lists.map(operation.children(), input -> ((Resolved) input).plan());
        List<DataType> types = commonTypes(plans, operation);
        List<Plan> inputs = Lists.map(plans, plan -> castColumns(plan, types, environment));
        if (operation.kind() != UnresolvedSetOperation.Kind.UNION) {
            refuseMaps(inputs.getFirst());
        }
        Plan result = switch (operation.kind()) {
            case UNION -> union(inputs, operation.all(), environment);
            case INTERSECT ->
                new SetOperation(inputs.get(0), inputs.get(1), SetOperation.Kind.INTERSECT, operation.all());
            case EXCEPT -> new SetOperation(inputs.get(0), inputs.get(1), SetOperation.Kind.EXCEPT, operation.all());
        };
        return Optional.of(Resolved.of(result, environment));
    }

    static Plan castColumns(Plan plan, List<DataType> types, Environment environment) {
        List<Assignment> columns = new ArrayList<>();
        for (Attribute column : plan.output()) {
            DataType type = types.get(columns.size());
            columns.add(
                    column.type().equals(type)
                            ? Assignment.identity(column)
                            : new Assignment(
                                    environment.fresh(column.name(), type),
                                    environment.coercion().cast(column, type)));
        }
        return Lists.all(columns, Assignment::isIdentity) ? plan : new Project(plan, columns);
    }

    static Plan distinct(Plan plan) {
        refuseMaps(plan);
        return new Aggregate(plan, Lists.map(plan.output(), Assignment::identity), List.of());
    }

    private static Plan union(List<Plan> inputs, boolean all, Environment environment) {
        Plan union = new Union(
                inputs,
                Lists.map(inputs.getFirst().output(), column -> environment.fresh(column.name(), column.type())));
        return all ? union : distinct(union);
    }

    static List<DataType> commonTypes(List<Plan> inputs, UnresolvedSetOperation operation) {
        List<DataType> types = new ArrayList<>(Lists.map(inputs.getFirst().output(), Attribute::type));
        for (Plan input : inputs) {
            List<Attribute> columns = input.output();
            if (columns.size() != types.size()) {
                throw new QueryException(
                                AnalysisErrors.COLUMN_COUNT_MISMATCH,
                                "the inputs of " + operation.kind() + " have " + types.size() + " and " + columns.size()
                                        + " columns")
                        .at(operation.span());
            }
            for (int i = 0; i < types.size(); i++) {
                DataType wider = CommonTypes.of(types.get(i), columns.get(i).type());
                if (wider == null) {
                    throw new QueryException(
                                    AnalysisErrors.INCOMPATIBLE_COLUMNS,
                                    "column " + (i + 1) + " of " + operation.kind() + " mixes "
                                            + types.get(i).sql() + " and "
                                            + columns.get(i).type().sql())
                            .at(operation.span());
                }
                types.set(i, wider);
            }
        }
        return types;
    }

    private static void refuseMaps(Plan plan) {
        if (Lists.any(plan.output(), column -> NestedType.holdsMap(column.type()))) {
            throw QueryException.unsupported("a map in DISTINCT or in a set operation");
        }
    }
}
