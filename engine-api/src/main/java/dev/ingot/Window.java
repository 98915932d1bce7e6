package dev.ingot;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.WindowSpec;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.planner.unresolved.UnresolvedWindow;
import dev.ingot.planner.unresolved.UnresolvedWindow.Bound;
import dev.ingot.planner.unresolved.UnresolvedWindow.Side;
import dev.ingot.planner.unresolved.UnresolvedWindow.WrittenFrame;
import dev.ingot.runtime.type.Primitive;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The rows that a function sees through [Column#over]. Immutable.
public final class Window {
    /// As the start of a frame, the partition's first row.
    public static final long UNBOUNDED_PRECEDING = Long.MIN_VALUE;

    /// As an edge of a frame, the current row.
    public static final long CURRENT_ROW = 0;

    /// As the end of a frame, the partition's last row.
    public static final long UNBOUNDED_FOLLOWING = Long.MAX_VALUE;

    private final WindowSpec spec;
    private final @Nullable WrittenFrame frame;

    private Window(WindowSpec spec, @Nullable WrittenFrame frame) {
        this.spec = spec;
        this.frame = frame;
    }

    /// The rows with equal keys; all rows if there is no key.
    public static Window partitionBy(Column... keys) {
        return new Window(new WindowSpec(Lists.map(List.of(keys), Column::expr), List.of()), null);
    }

    /// Orders each partition.
    public Window orderBy(Column... keys) {
        return new Window(new WindowSpec(spec.partition(), Lists.map(List.of(keys), Column::order)), frame);
    }

    /// Narrows the window to a number of rows around the current one, negative for those before it.
    public Window rowsBetween(long start, long end) {
        return new Window(spec, new WrittenFrame(false, bound(start), bound(end)));
    }

    /// Narrows the window to the rows whose order key differs so much from the current one's.
    public Window rangeBetween(long start, long end) {
        return new Window(spec, new WrittenFrame(true, bound(start), bound(end)));
    }

    Expr around(UnresolvedFunction call) {
        return new UnresolvedWindow(call, false, spec, frame, Column.NOWHERE);
    }

    private static Bound bound(long offset) {
        if (offset == UNBOUNDED_PRECEDING || offset == UNBOUNDED_FOLLOWING) {
            return offset < 0 ? Bound.FIRST : Bound.LAST;
        }
        long distance = Math.abs(offset);
        Literal amount = distance <= Integer.MAX_VALUE
                ? new Literal((int) distance, Primitive.INT)
                : new Literal(distance, Primitive.BIGINT);
        return offset == CURRENT_ROW ? Bound.CURRENT : new Bound(offset < 0 ? Side.PRECEDING : Side.FOLLOWING, amount);
    }
}
