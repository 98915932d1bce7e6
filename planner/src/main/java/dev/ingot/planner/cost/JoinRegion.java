package dev.ingot.planner.cost;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.JoinHint;
import dev.ingot.planner.plan.JoinType;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.tree.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// A tree of joins taken apart into inputs and conditions, which may be put together in another order.
///
/// Inner joins commute and associate. The right side of a semi, anti, mark or left outer join stays one input, which
/// may be attached to any set of the others that has the columns its condition reads.
final class JoinRegion {
    /// @param attachment the join by which it is attached, unless it is joined by inner joins
    record Input(Plan plan, @Nullable Attachment attachment) {}

    /// @param guards the inputs that must be joined first, because the join can fail on rows that they drop
    record Attachment(Join join, JoinShape shape, List<Input> guards) {}

    /// @param guards as for an [Attachment]
    record Condition(Expr predicate, List<Input> guards) {}

    private final List<Input> inputs = new ArrayList<>();
    private final List<Condition> conditions = new ArrayList<>();
    private final UnaryOperator<Plan> rewriteInput;
    private int joins;

    JoinRegion(Plan root, UnaryOperator<Plan> rewriteInput) {
        this.rewriteInput = rewriteInput;
        add(root);
    }

    /// Whether `plan` is a join that may move, perhaps under filters and selections of columns.
    static boolean startsAt(Plan plan) {
        return switch (plan) {
            case Join join ->
                join.type() != JoinType.FULL_OUTER
                        && join.hint() == JoinHint.NONE
                        && join.condition().isDeterministic()
                        && !SortedRows.comeFrom(join);
            case Filter filter -> startsAt(filter.input()) && filter.predicate().isDeterministic();
            case Project project ->
                Lists.all(project.assignments(), Assignment::isIdentity) && startsAt(project.input());
            default -> false;
        };
    }

    List<Input> inputs() {
        return inputs;
    }

    /// In the order in which the original plan tests them.
    List<Condition> conditions() {
        return conditions;
    }

    private void add(Plan plan) {
        int first = inputs.size();
        // A set of inputs is the bits of a long.
        if (joins == Long.SIZE - 2 || !startsAt(plan)) {
            inputs.add(new Input(rewriteInput.apply(plan), null));
        } else if (plan instanceof Join join) {
            joins++;
            addJoin(join, first);
        } else {
            add(plan.children().getFirst());
            if (plan instanceof Filter filter) {
                addConditions(filter.predicate(), first);
            }
        }
    }

    private void addJoin(Join join, int first) {
        if (join.type() == JoinType.INNER) {
            add(join.left());
            add(join.right());
            addConditions(join.condition(), first);
            return;
        }
        Join leftward = join.type() == JoinType.RIGHT_OUTER
                ? new Join(/* left= */ join.right(), /* right= */ join.left(), JoinType.LEFT_OUTER, join.condition())
                : join;
        add(leftward.left());
        JoinShape shape = JoinShape.of(leftward);
        List<Input> guards = shape.canFail() ? since(first) : List.of();
        inputs.add(new Input(rewriteInput.apply(leftward.right()), new Attachment(leftward, shape, guards)));
    }

    private void addConditions(Expr predicate, int first) {
        for (Expr conjunct : Predicates.conjuncts(predicate)) {
            boolean staysPut = conjunct.canFail() || !conjunct.exists(Attribute.class::isInstance);
            conditions.add(new Condition(conjunct, staysPut ? since(first) : List.of()));
        }
    }

    private List<Input> since(int first) {
        return List.copyOf(inputs.subList(first, inputs.size()));
    }
}
