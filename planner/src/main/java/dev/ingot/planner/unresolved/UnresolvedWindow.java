package dev.ingot.planner.unresolved;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.SortOrder;
import dev.ingot.planner.expr.WindowSpec;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.Span;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A call with OVER. A window's name has been replaced by its definition.
///
/// @param frame null if the text gives none
public record UnresolvedWindow(
        UnresolvedFunction call,
        boolean ignoresNulls,
        WindowSpec spec,
        @Nullable WrittenFrame frame,
        Span span) implements UnresolvedExpr {
    /// In a `range`, offsets are in the order key's values rather than in rows.
    public record WrittenFrame(boolean range, Bound start, Bound end) {}

    public enum Side {
        PRECEDING,
        CURRENT_ROW,
        FOLLOWING
    }

    /// The current row and UNBOUNDED have no offset.
    public record Bound(Side side, @Nullable Expr offset) {
        public static final Bound FIRST = new Bound(Side.PRECEDING, null);
        public static final Bound CURRENT = new Bound(Side.CURRENT_ROW, null);
        public static final Bound LAST = new Bound(Side.FOLLOWING, null);
    }

    /// The frame that is written, or else SQL's default.
    public WrittenFrame frameOrDefault() {
        boolean ordered = !spec.order().isEmpty();
        return frame != null ? frame : new WrittenFrame(ordered, Bound.FIRST, ordered ? Bound.CURRENT : Bound.LAST);
    }

    /// The call's own children and then the keys, so that no walk takes the call for one without a window.
    @Override
    public List<Expr> children() {
        return Lists.concat(Lists.concat(call.children(), spec.partition()), Lists.map(spec.order(), SortOrder::key));
    }

    @Override
    public Expr withChildren(List<Expr> children) {
        int own = call.children().size();
        Iterator<Expr> keys = children.listIterator(own);
        return new UnresolvedWindow(
                (UnresolvedFunction) call.withChildren(children.subList(0, own)),
                ignoresNulls,
                spec.map(_ -> keys.next()),
                frame,
                span);
    }

    @Override
    public String describe(List<String> children) {
        int own = call.children().size();
        return call.describe(children.subList(0, own)) + " OVER ("
                + String.join(", ", children.subList(own, children.size())) + ")";
    }
}
