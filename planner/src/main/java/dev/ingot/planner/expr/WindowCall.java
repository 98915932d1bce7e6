package dev.ingot.planner.expr;

import java.util.function.UnaryOperator;

/// A function of the rows around the current one. Its result is `target`.
public sealed interface WindowCall {
    Attribute target();

    WindowCall withTarget(Attribute other);

    WindowCall map(UnaryOperator<Expr> rewrite);

    enum Rank {
        ROW_NUMBER,
        RANK,
        DENSE_RANK,
        PERCENT_RANK,
        CUME_DIST,
        NTILE;

        /// Whether it counts up from 1, whatever rows come later.
        public boolean counts() {
            return this == ROW_NUMBER || this == RANK || this == DENSE_RANK;
        }
    }

    /// A function of the row's place in its partition.
    ///
    /// @param buckets for [Rank#NTILE]
    record Ranking(Attribute target, Rank function, int buckets) implements WindowCall {
        @Override
        public WindowCall withTarget(Attribute other) {
            return new Ranking(other, function, buckets);
        }

        @Override
        public WindowCall map(UnaryOperator<Expr> rewrite) {
            return this;
        }
    }

    /// The value in one row of the frame, or `otherwise` if it has too few. `lag(x, 2)` is position -2 among the rows
    /// before the current one, and `lead`, `first_value`, `last_value` and `nth_value` are just as much picks.
    ///
    /// @param position counts from 1 at the frame's first row, or from -1 at its last
    /// @param filter true for the rows that count
    record Pick(
            Attribute target, Expr value, long position, boolean ignoresNulls, Expr filter, Expr otherwise, Frame frame)
            implements WindowCall {
        /// The value `offset` rows after the current one, or before it if that is negative.
        public static Pick neighbour(Attribute target, Expr value, long offset, boolean ignoresNulls, Expr otherwise) {
            if (offset == 0) {
                Frame current = new Frame(Frame.CURRENT_ROW, Frame.CURRENT_ROW);
                return new Pick(target, value, 1, false, Literal.TRUE, otherwise, current);
            }
            Frame side = offset < 0
                    ? new Frame(Frame.FIRST_ROW, new Frame.Rows(-1))
                    : new Frame(new Frame.Rows(1), Frame.LAST_ROW);
            return new Pick(target, value, offset, ignoresNulls, Literal.TRUE, otherwise, side);
        }

        @Override
        public WindowCall withTarget(Attribute other) {
            return new Pick(other, value, position, ignoresNulls, filter, otherwise, frame);
        }

        @Override
        public WindowCall map(UnaryOperator<Expr> rewrite) {
            return new Pick(
                    target,
                    rewrite.apply(value),
                    position,
                    ignoresNulls,
                    rewrite.apply(filter),
                    rewrite.apply(otherwise),
                    frame.map(rewrite));
        }

        /// True for the rows that count, with the test for NULL spelled out.
        public Expr candidates() {
            return ignoresNulls ? Predicates.and(filter, Predicates.isNotNull(value)) : filter;
        }
    }

    /// An aggregate of the frame's rows, in their order.
    record Fold(AggregateCall call, Frame frame) implements WindowCall {
        @Override
        public Attribute target() {
            return call.target();
        }

        @Override
        public WindowCall withTarget(Attribute other) {
            return new Fold(call.withTarget(other), frame);
        }

        @Override
        public WindowCall map(UnaryOperator<Expr> rewrite) {
            return new Fold(call.map(rewrite), frame.map(rewrite));
        }
    }
}
