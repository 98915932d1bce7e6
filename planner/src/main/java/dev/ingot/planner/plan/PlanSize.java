package dev.ingot.planner.plan;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Subquery;
import dev.ingot.planner.unresolved.UnresolvedJoin;
import dev.ingot.planner.unresolved.UnresolvedSubquery;
import dev.ingot.planner.unresolved.UnresolvedWith;
import dev.ingot.runtime.error.StatedLimit;
import dev.ingot.runtime.exec.DeepStack;
import java.util.HashMap;
import java.util.Map;

/// Holds a plan, resolved or not, to the [StatedLimit]s, and asks for a [DeepStack] if it is not a small one.
public final class PlanSize {
    /// Walks of a tree this deep fit in a stack of 256 KB.
    private static final int SHALLOW_LEVELS = 48;

    /// The height of each shared definition.
    private final Map<Integer, Integer> definitions = new HashMap<>();

    private int nodes;
    private int joins;

    private PlanSize() {}

    /// Gives the number of its nodes.
    public static int check(Plan plan) {
        PlanSize size = new PlanSize();
        // Planning may put any of the joins on top of any other.
        if (size.height(plan, 0) + size.joins / 2 > SHALLOW_LEVELS) {
            DeepStack.require();
        }
        return size.nodes;
    }

    public static void checkDepth(int levels) {
        if (levels > SHALLOW_LEVELS) {
            StatedLimit.LEVELS.check(levels);
            DeepStack.require();
        }
    }

    private int height(Plan plan, int depth) {
        count(depth);
        int below = 0;
        for (Plan input : plan.children()) {
            below = Math.max(below, height(input, depth + 1));
        }
        for (Expr root : Plans.expressions(plan)) {
            below = Math.max(below, height(root, depth + 1));
        }
        switch (plan) {
            case Shared use -> below = definitionHeight(use, depth + 1);
            case UnresolvedWith with -> {
                for (Plan inner : with.innerPlans()) {
                    below = Math.max(below, height(inner, depth + 1));
                }
            }
            case Join _, UnresolvedJoin _ -> StatedLimit.JOINS.check(++joins);
            default -> {}
        }
        return below + 1;
    }

    private int definitionHeight(Shared use, int depth) {
        Integer known = definitions.get(use.id());
        if (known == null) {
            known = height(use.definition(), depth);
            definitions.put(use.id(), known);
        }
        checkDepth(depth + known);
        return known;
    }

    private int height(Expr expr, int depth) {
        count(depth);
        int below = switch (expr) {
            case Subquery subquery -> joined(subquery.plan(), depth + 1);
            case UnresolvedSubquery subquery -> joined(subquery.plan(), depth + 1);
            default -> 0;
        };
        for (Expr operand : expr.children()) {
            below = Math.max(below, height(operand, depth + 1));
        }
        return below + 1;
    }

    private int joined(Plan subquery, int depth) {
        StatedLimit.JOINS.check(++joins);
        return height(subquery, depth);
    }

    private void count(int depth) {
        checkDepth(depth);
        StatedLimit.NODES.check(++nodes);
    }
}
