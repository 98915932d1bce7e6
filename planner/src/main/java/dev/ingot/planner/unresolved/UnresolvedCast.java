package dev.ingot.planner.unresolved;

import dev.ingot.planner.expr.Expr;
import dev.ingot.runtime.error.Span;
import dev.ingot.runtime.type.DataType;
import java.util.List;

/// A cast that the text asks for.
///
/// @param orNull whether a value that does not convert gives NULL, as in `try_cast`
public record UnresolvedCast(Expr operand, DataType target, boolean orNull, Span span) implements UnresolvedExpr {
    @Override
    public List<Expr> children() {
        return List.of(operand);
    }

    @Override
    public Expr withChildren(List<Expr> children) {
        return new UnresolvedCast(children.getFirst(), target, orNull, span);
    }

    @Override
    public String describe(List<String> children) {
        return (orNull ? "TRY_CAST(" : "CAST(") + children.getFirst() + " AS " + target.sql() + ")";
    }
}
