package dev.ingot.planner.plan;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Pairs rows for which the condition is true. NOT IN is an anti join on `(a = b) OR (a = b) IS NULL`.
///
/// @param mark the extra column of a [JoinType#MARK] join
public record Join(
        Plan left,
        Plan right,
        JoinType type,
        Expr condition,
        @Nullable Attribute mark,
        JoinHint hint) implements Plan {
    public Join(Plan left, Plan right, JoinType type, Expr condition) {
        this(left, right, type, condition, null, JoinHint.NONE);
    }

    @Override
    public List<Attribute> output() {
        List<Attribute> columns = new ArrayList<>();
        addOutput(this, columns);
        return Collections.unmodifiableList(columns);
    }

    /// One list serves a whole tree of joins, which would otherwise copy its columns at each level.
    private static void addOutput(Plan plan, List<Attribute> columns) {
        if (!(plan instanceof Join join)) {
            columns.addAll(plan.output());
            return;
        }
        addOutput(join.left, columns);
        if (join.mark != null) {
            columns.add(join.mark);
        } else if (join.type.outputsRight()) {
            addOutput(join.right, columns);
        }
    }

    @Override
    public List<Plan> children() {
        return List.of(left, right);
    }

    @Override
    public Plan withChildren(List<Plan> children) {
        return new Join(children.get(0), children.get(1), type, condition, mark, hint);
    }

    @Override
    public Plan mapExpressions(UnaryOperator<Expr> rewrite) {
        return new Join(left, right, type, rewrite.apply(condition), mark, hint);
    }

    public Join withCondition(Expr other) {
        return new Join(left, right, type, other, mark, hint);
    }

    public Join withInputs(Plan otherLeft, Plan otherRight) {
        return new Join(otherLeft, otherRight, type, condition, mark, hint);
    }
}
