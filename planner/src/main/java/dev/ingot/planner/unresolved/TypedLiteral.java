package dev.ingot.planner.unresolved;

import dev.ingot.runtime.error.Span;
import dev.ingot.runtime.type.DataType;
import java.util.List;

/// A date or timestamp as text, such as `DATE '2024-02-29'`. Its value may depend on the session's time zone.
public record TypedLiteral(DataType target, String text, Span span) implements UnresolvedExpr {
    @Override
    public String describe(List<String> children) {
        return target.sql() + " '" + text + "'";
    }
}
