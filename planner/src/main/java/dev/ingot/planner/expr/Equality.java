package dev.ingot.planner.expr;

import dev.ingot.runtime.type.CompareOp;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A conjunct `inner = outer` or `inner <=> outer`, in either order, in which `inner` reads only some chosen columns
/// and `outer` reads none of them.
public record Equality(Expr inner, Expr outer, boolean nullSafe) {
    public static @Nullable Equality between(Expr conjunct, Collection<Attribute> columns) {
        boolean nullSafe = conjunct instanceof NullSafeEqual;
        if (!nullSafe && !(conjunct instanceof Comparison comparison && comparison.op() == CompareOp.EQUAL)) {
            return null;
        }
        List<Expr> sides = conjunct.children();
        for (int side = 0; side < 2; side++) {
            Expr inner = sides.get(side);
            Expr outer = sides.get(1 - side);
            if (inner.readsAny(columns) && inner.readsOnly(columns) && !outer.readsAny(columns)) {
                return new Equality(inner, outer, nullSafe);
            }
        }
        return null;
    }

    /// The same test of `outer`, against another expression.
    public Expr against(Expr other) {
        return nullSafe ? new NullSafeEqual(outer, other) : Predicates.equal(outer, other);
    }
}
