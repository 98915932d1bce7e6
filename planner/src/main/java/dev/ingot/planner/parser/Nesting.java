package dev.ingot.planner.parser;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import org.antlr.v4.runtime.Token;

/// Bounds the depth of the trees that a statement makes, since every later stage walks them by recursion.
final class Nesting {
    private static final int LIMIT = 1000;

    private int depth;

    static QueryException tooDeep() {
        return new QueryException(SqlState.TOO_COMPLEX, "the statement is nested too deeply")
                .withHint("name some of its parts with WITH or in views");
    }

    void enter(Token place) {
        if (++depth > LIMIT) {
            throw tooDeep().at(Syntax.span(place));
        }
    }

    void leave(int levels) {
        depth -= levels;
    }
}
