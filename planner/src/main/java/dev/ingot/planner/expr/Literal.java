package dev.ingot.planner.expr;

import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A constant, held as [DataType] describes.
public record Literal(@Nullable Object value, DataType type) implements Expr {
    public static final Literal TRUE = new Literal(true, Primitive.BOOLEAN);
    public static final Literal FALSE = new Literal(false, Primitive.BOOLEAN);

    public static Literal nullOf(DataType type) {
        return new Literal(null, type);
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
