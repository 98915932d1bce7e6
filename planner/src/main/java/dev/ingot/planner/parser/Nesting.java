package dev.ingot.planner.parser;

import dev.ingot.planner.plan.PlanSize;
import dev.ingot.runtime.error.QueryException;
import org.antlr.v4.runtime.Token;

/// Bounds the depth of the trees that a statement makes, since every later stage walks them by recursion.
final class Nesting {
    private int depth;

    static void check(int depth, Token place) {
        try {
            PlanSize.checkDepth(depth);
        } catch (QueryException tooDeep) {
            throw tooDeep.at(Syntax.span(place));
        }
    }

    void enter(Token place) {
        check(++depth, place);
    }

    void leave(int levels) {
        depth -= levels;
    }
}
