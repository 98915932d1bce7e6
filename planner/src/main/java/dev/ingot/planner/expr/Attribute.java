package dev.ingot.planner.expr;

import dev.ingot.runtime.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A column that some operator produces. Its id alone identifies it within a query; the name is for people.
/// Whether it can be NULL depends on where in the plan it is read, and so is not recorded here.
public record Attribute(int id, String name, DataType type) implements Expr {
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Attribute that && id == that.id;
    }

    @Override
    public int hashCode() {
        return id;
    }

    @Override
    public List<Expr> children() {
        return List.of();
    }

    @Override
    public Expr withChildren(List<Expr> children) {
        return this;
    }
}
