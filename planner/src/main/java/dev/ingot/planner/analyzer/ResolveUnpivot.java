package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.plan.Expand;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedUnpivot;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// Turns UNPIVOT into an [Expand], and a filter for the rows whose values are all NULL.
final class ResolveUnpivot extends AnalyzerRule implements Rule<UnresolvedUnpivot> {
    private static final SqlState SIZE_MISMATCH = new SqlState("428C4");

    @Override
    public Optional<Plan> rewrite(UnresolvedUnpivot unpivot, PlannerContext context) {
        if (!(unpivot.input() instanceof Resolved input)) {
            return Optional.empty();
        }
        Environment environment = input.environment();
        ExpressionResolver resolver = new ExpressionResolver(environment, List.of(input.scope()), Clause.PIVOT);
        List<String> names = unpivot.valueNames();
        List<List<Expr>> sets = Lists.map(unpivot.sets(), set -> resolver.resolveAll(List.copyOf(set.columns())));
        if (Lists.any(sets, set -> set.size() != names.size())) {
            throw new QueryException(SIZE_MISMATCH, "each set of this UNPIVOT needs " + names.size() + " columns")
                    .at(unpivot.span());
        }
        List<Attribute> values = Lists.map(
                Lists.indexes(names.size()),
                index -> environment.fresh(
                        names.get(index), commonType(Lists.map(sets, set -> set.get(index)), unpivot)));
        Set<Expr> unpivoted = Set.copyOf(Lists.flatMap(sets, set -> set));
        List<Scope.Field> kept =
                Lists.filter(input.scope().reachedBy(List.of()), field -> !unpivoted.contains(field.attribute()));
        List<List<Expr>> projections = Lists.zip(unpivot.sets(), sets, (written, set) -> {
            List<Expr> row = new ArrayList<>(Lists.map(kept, Scope.Field::attribute));
            row.add(new Literal(written.label(), Primitive.STRING));
            return Lists.concat(row, resolver.coercion().castEach(set, Lists.map(values, Attribute::type)));
        });
        List<Attribute> output = new ArrayList<>(Lists.map(
                kept, field -> environment.fresh(field.name(), field.attribute().type())));
        output.add(environment.fresh(unpivot.labelName(), Primitive.STRING));
        Plan rows = new Expand(input.plan(), projections, Lists.concat(output, values));
        return Optional.of(Resolved.of(
                unpivot.includesNulls()
                        ? rows
                        : new Filter(rows, Predicates.or(Lists.map(values, Predicates::isNotNull))),
                environment));
    }

    private static DataType commonType(List<Expr> columns, UnresolvedUnpivot unpivot) {
        return CommonTypes.meet(
                Lists.map(columns, Expr::type),
                (one, other) -> Errors.mismatch("UNPIVOT", List.of(one, other)).at(unpivot.span()));
    }
}
