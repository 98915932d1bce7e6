package dev.ingot.planner.parameter;

import dev.ingot.planner.expr.AnalysisExpr;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.runtime.type.DataType;
import java.util.List;

/// A value that is the same for all rows, and is not known until the plan runs. It is never NULL.
public record Parameter(int index, Arguments arguments) implements AnalysisExpr {
    @Override
    public DataType type() {
        return arguments.value(index).type();
    }

    /// Its value, for analysis that cannot do without. The plan then serves no other.
    public Literal require() {
        return arguments.require(index);
    }

    @Override
    public List<Expr> children() {
        return List.of();
    }

    @Override
    public Expr withChildren(List<Expr> children) {
        return this;
    }

    @Override
    public String describe(List<String> children) {
        return "?";
    }
}
