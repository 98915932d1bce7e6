package dev.ingot.planner.cost;

import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.AggregateFunction;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.Substitution;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.PlanCopier;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/// Stops grouping by a key that the other keys determine. It has one value in each group, so any row's will do,
/// and one that reads nothing but other keys is computed from those afterwards.
///
/// Keys that are dear to hash and compare go first. One key always stays, as without keys no input still gives a row.
final class DropDeterminedGroupKeys implements Rule<Aggregate> {
    /// Each key is tried against all the others.
    private static final int MOST_KEYS = 256;

    @Override
    public Optional<Plan> rewrite(Aggregate aggregate, PlannerContext context) {
        if (aggregate.keys().size() < 2 || aggregate.keys().size() > MOST_KEYS) {
            return Optional.empty();
        }
        Dependencies dependencies = new Dependencies(aggregate.input());
        List<Assignment> dearestFirst = new ArrayList<>(aggregate.keys().reversed());
        dearestFirst.sort(
                Comparator.comparing(key -> key.target().type().carrier().isInteger()));
        List<Assignment> kept = new ArrayList<>(aggregate.keys());
        for (Assignment key : dearestFirst) {
            List<Assignment> others = Lists.filter(kept, other -> !other.equals(key));
            if (!others.isEmpty() && isDetermined(key.value(), others, dependencies)) {
                kept.remove(key);
            }
        }
        if (kept.size() == aggregate.keys().size()) {
            return Optional.empty();
        }
        List<Assignment> plain = Lists.filter(kept, DropDeterminedGroupKeys::fixesColumn);
        List<Attribute> columns = fixedColumns(kept);
        List<Assignment> later = Lists.filter(
                aggregate.keys(),
                key -> !kept.contains(key)
                        && !Exprs.isLeaf(key.value())
                        && key.value().readsOnly(columns));
        Aggregate grouped = new Aggregate(
                aggregate.input(),
                Lists.filter(aggregate.keys(), key -> !later.contains(key)),
                aggregate.calls(),
                aggregate.partial());
        Substitution ofGroup = Substitution.of(columns, Assignment.targets(plain));
        return Optional.of(Plans.restore(
                regroup(grouped, kept, context), aggregate.output(), Lists.map(later, key -> key.map(ofGroup))));
    }

    /// A key may pass its column through, but a call has to define its own. The input then gives up its attributes.
    static Aggregate regroup(Aggregate aggregate, List<Assignment> kept, PlannerContext context) {
        List<Assignment> dropped = Lists.filter(aggregate.keys(), key -> !kept.contains(key));
        List<AggregateCall> values = Lists.map(
                dropped, key -> new AggregateCall(key.target(), AggregateFunction.ANY_VALUE, List.of(key.value())));
        Plan input = aggregate.input();
        if (Lists.any(dropped, Assignment::isIdentity)) {
            input = PlanCopier.copy(input, context.ids());
        }
        Substitution renaming = Substitution.of(aggregate.input().output(), input.output());
        return new Aggregate(
                input,
                Lists.map(kept, key -> key.map(renaming)),
                Lists.map(Lists.concat(values, aggregate.calls()), call -> call.map(renaming)),
                aggregate.partial());
    }

    private static boolean isDetermined(Expr key, List<Assignment> others, Dependencies dependencies) {
        return Dependencies.equalMeansSame(key.type())
                && key.isDeterministic()
                && key.readsOnly(dependencies.determinedBy(fixedColumns(others)));
    }

    private static List<Attribute> fixedColumns(List<Assignment> keys) {
        return Lists.map(Lists.filter(keys, DropDeterminedGroupKeys::fixesColumn), key -> (Attribute) key.value());
    }

    /// Whether a key is a column that has the very same value in all of a group's rows. The two floating-point zeros
    /// share a group, yet an expression can tell them apart.
    private static boolean fixesColumn(Assignment key) {
        return key.value() instanceof Attribute column && Dependencies.equalMeansSame(column.type());
    }
}
