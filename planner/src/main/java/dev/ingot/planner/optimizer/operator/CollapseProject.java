package dev.ingot.planner.optimizer.operator;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.Substitution;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/// Merges two projections, unless that would evaluate an expression of the lower one twice or a nondeterministic one
/// for other rows.
public final class CollapseProject implements Rule<Project> {
    /// Keeps a tall stack of projections from becoming one expression too deep to walk.
    private static final int MAX_INLINED_SIZE = 100;

    @Override
    public Optional<Plan> rewrite(Project upper, PlannerContext context) {
        if (!(upper.input() instanceof Project lower)) {
            return Optional.empty();
        }
        Substitution inline = Substitution.of(lower.assignments());
        Set<Expr> inlined = new HashSet<>();
        for (Assignment assignment : upper.assignments()) {
            boolean isWhole = assignment.value() instanceof Attribute;
            if (assignment
                    .value()
                    .exists(node ->
                            node instanceof Attribute && !canInline(inline.apply(node), inlined.add(node), isWhole))) {
                return Optional.empty();
            }
        }
        return Optional.of(
                new Project(lower.input(), Lists.map(upper.assignments(), assignment -> assignment.map(inline))));
    }

    private static boolean canInline(Expr value, boolean isFirstUse, boolean isWhole) {
        return Exprs.isLeaf(value)
                || (isFirstUse && (isWhole || (value.isDeterministic() && Exprs.size(value) <= MAX_INLINED_SIZE)));
    }
}
