package dev.ingot.planner.expr;

import java.math.BigInteger;
import java.util.function.UnaryOperator;

/// The rows of its partition that a window function sees from the current one, both edges included.
public record Frame(Edge start, Edge end) {
    /// An offset that reaches past any partition.
    public static final long UNBOUNDED = 1L << 32;

    public static final Rows FIRST_ROW = new Rows(-UNBOUNDED);
    public static final Rows CURRENT_ROW = new Rows(0);
    public static final Rows LAST_ROW = new Rows(UNBOUNDED);
    public static final Frame PARTITION = new Frame(FIRST_ROW, LAST_ROW);

    public sealed interface Edge {}

    /// A number of rows after the current one, or before it if negative.
    public record Rows(long offset) implements Edge {}

    /// The rows that tie with the current one on the window's order.
    public record Peers() implements Edge {}

    /// Where the window's one order key reaches `base` plus `delta`, which counts in the units of the key's carrier.
    public record Value(Expr base, BigInteger delta) implements Edge {}

    public Frame map(UnaryOperator<Expr> rewrite) {
        return new Frame(map(start, rewrite), map(end, rewrite));
    }

    /// A number of rows that it never exceeds.
    public long maxRows() {
        return start instanceof Rows(long first) && end instanceof Rows(long last) ? last - first + 1 : UNBOUNDED;
    }

    private static Edge map(Edge edge, UnaryOperator<Expr> rewrite) {
        return edge instanceof Value(Expr base, BigInteger delta) ? new Value(rewrite.apply(base), delta) : edge;
    }
}
