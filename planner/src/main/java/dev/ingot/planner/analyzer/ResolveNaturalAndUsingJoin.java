package dev.ingot.planner.analyzer;

import dev.ingot.planner.analyzer.Scope.Field;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Coalesce;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedColumn;
import dev.ingot.planner.unresolved.UnresolvedJoin;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// Joins on equal columns of the same name. Each pair becomes one column, ahead of the others, which has its value
/// from whichever side is sure to have a row. A table's name still reaches its own column of the pair.
final class ResolveNaturalAndUsingJoin extends AnalyzerRule implements Rule<UnresolvedJoin> {
    @Override
    public Optional<Plan> rewrite(UnresolvedJoin join, PlannerContext context) {
        if (!(join.left() instanceof Resolved left && join.right() instanceof Resolved right)) {
            return Optional.empty();
        }
        return switch (join.criteria()) {
            case UnresolvedJoin.Using(List<String> names) -> Optional.of(using(names, left, right, join));
            case UnresolvedJoin.Natural() -> Optional.of(using(commonNames(left, right), left, right, join));
            case UnresolvedJoin.On _ -> Optional.empty();
        };
    }

    private static List<String> commonNames(Resolved left, Resolved right) {
        NameMatching names = left.environment().names();
        List<String> unmatched =
                new ArrayList<>(Lists.map(right.scope().reachedBy(List.of()), field -> names.key(field.name())));
        return Lists.filter(
                Lists.map(left.scope().reachedBy(List.of()), Field::name), name -> unmatched.remove(names.key(name)));
    }

    private static Resolved using(List<String> names, Resolved left, Resolved right, UnresolvedJoin join) {
        Environment environment = left.environment();
        List<Field> leftKeys = Lists.map(names, name -> key(name, left, "left", join.span()));
        List<Field> rightKeys = Lists.map(names, name -> key(name, right, "right", join.span()));
        List<Expr> equalities = new ArrayList<>();
        List<Assignment> merged = new ArrayList<>();
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            List<Expr> pair = comparable(leftKeys.get(i), rightKeys.get(i), environment, join.span());
            equalities.add(Predicates.equal(pair.get(0), pair.get(1)));
            Field kept = join.type() == JoinType.RIGHT_OUTER ? rightKeys.get(i) : leftKeys.get(i);
            Attribute column = kept.attribute();
            if (join.type() == JoinType.FULL_OUTER) {
                column = environment.fresh(kept.name(), pair.getFirst().type());
                merged.add(new Assignment(column, new Coalesce(pair)));
            }
            fields.add(new Field(kept.name(), column));
        }
        fields.addAll(withKeysHidden(left, leftKeys));
        if (join.type().outputsRight()) {
            fields.addAll(withKeysHidden(right, rightKeys));
        }
        Plan plan =
                Plans.extend(ResolveJoinCondition.join(left, right, join.type(), Predicates.and(equalities)), merged);
        return new Resolved(plan, new Scope(fields, environment.names()), StrategyHint.NONE, environment);
    }

    /// As in Spark, of two columns with the name it is the first.
    private static Field key(String name, Resolved side, String which, Span span) {
        for (Field field : side.scope().candidates(name)) {
            if (!field.qualifiedOnly() && side.environment().names().same(field.name(), name)) {
                return field;
            }
        }
        throw AnalysisErrors.unknownColumn(
                new UnresolvedColumn(List.of(name), span),
                " on the " + which + " side of the join",
                List.of(side.scope()));
    }

    private static List<Expr> comparable(Field left, Field right, Environment environment, Span span) {
        try {
            return environment.coercion().forComparison("=", left.attribute(), right.attribute());
        } catch (QueryException e) {
            throw e.at(span);
        }
    }

    private static List<Field> withKeysHidden(Resolved side, List<Field> keys) {
        return Lists.concat(
                Lists.map(keys, Field::hidden), Lists.filter(side.scope().fields(), field -> !keys.contains(field)));
    }
}
