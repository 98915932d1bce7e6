package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.ExactNumbers;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Frame;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.SortOrder;
import dev.ingot.planner.unresolved.UnresolvedColumn;
import dev.ingot.planner.unresolved.UnresolvedWindow.Bound;
import dev.ingot.planner.unresolved.UnresolvedWindow.Side;
import dev.ingot.planner.unresolved.UnresolvedWindow.WrittenFrame;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.ArithmeticOp;
import dev.ingot.runtime.function.Casts;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.Primitive;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Checks a frame against its window's order, and works out its offsets.
record FrameResolver(ExpressionResolver resolver, List<SortOrder> order) {
    Frame resolve(WrittenFrame frame) {
        if (frame.start().equals(Bound.LAST) || frame.end().equals(Bound.FIRST)) {
            throw mismatch("a frame cannot start at UNBOUNDED FOLLOWING, nor end at UNBOUNDED PRECEDING");
        }
        Literal first = offset(frame.start(), frame.range());
        Literal last = offset(frame.end(), frame.range());
        Frame resolved = new Frame(edge(frame.start(), first, frame.range()), edge(frame.end(), last, frame.range()));
        if (frame.range() && order.isEmpty() && !resolved.equals(Frame.PARTITION)) {
            throw mismatch("a RANGE frame needs ORDER BY");
        }
        if (first != null && last != null) {
            if (first.type().carrier() != last.type().carrier()
                    || first.type().getClass() != last.type().getClass()) {
                throw mismatch("a frame's offsets have different types: "
                        + first.type().sql() + " and " + last.type().sql());
            }
            if (signed(frame.start(), first).compareTo(signed(frame.end(), last)) > 0) {
                throw mismatch("a frame cannot start after it ends");
            }
        }
        return resolved;
    }

    private @Nullable Literal offset(Bound bound, boolean range) {
        if (bound.offset() == null) {
            return null;
        }
        Expr offset = resolver.resolve(bound.offset());
        if (ConstantValues.of(offset) == null || bound.offset().exists(UnresolvedColumn.class::isInstance)) {
            throw new QueryException(AnalysisErrors.INVALID_USE, "a frame's offset must be a constant");
        }
        if (!range && offset.type() != Primitive.INT) {
            throw mismatch("an offset in ROWS must be INT, not " + offset.type().sql());
        }
        Literal value = Objects.requireNonNull(ConstantValues.of(range ? fitted(offset) : offset));
        if (!(value.value() instanceof Number number) || !Double.isFinite(number.doubleValue())) {
            throw mismatch("a frame's offset cannot be NULL, NaN or infinite");
        }
        return value;
    }

    /// The offset of a RANGE frame, in a type that can be added to the key.
    private Expr fitted(Expr offset) {
        if (order.size() != 1) {
            throw mismatch("a RANGE frame with an offset needs exactly one key in ORDER BY, not " + order.size());
        }
        DataType key = order.getFirst().key().type();
        DataType type = offset.type();
        if (key.isNumeric() && Casts.isExplicit(type, key)) {
            return resolver.coercion().cast(offset, key);
        }
        boolean fits = type instanceof IntervalType interval
                ? switch (key) {
                    case Primitive.DATE -> interval.isYearMonth() || interval.end() == IntervalType.Unit.DAY;
                    case Primitive.TIMESTAMP, Primitive.TIMESTAMP_NTZ -> true;
                    case IntervalType other -> other.isYearMonth() == interval.isYearMonth();
                    default -> false;
                }
                : key == Primitive.DATE && type == Primitive.INT;
        if (!fits) {
            throw mismatch("a RANGE frame ordered by " + key.sql() + " cannot have an offset of " + type.sql());
        }
        return offset;
    }

    private Frame.Edge edge(Bound bound, @Nullable Literal offset, boolean range) {
        if (offset == null) {
            return switch (bound.side()) {
                case PRECEDING -> Frame.FIRST_ROW;
                case CURRENT_ROW -> range ? new Frame.Peers() : Frame.CURRENT_ROW;
                case FOLLOWING -> Frame.LAST_ROW;
            };
        }
        if (!range) {
            return new Frame.Rows(signed(bound, offset).longValueExact());
        }
        Expr key = order.getFirst().key();
        boolean ascending = order.getFirst().ascending();
        if (!key.isDeterministic()) {
            throw QueryException.unsupported("a RANGE frame with an offset over a random key")
                    .withHint("give the value a name in a subquery");
        }
        // Months vary in length, and so do a time zone's days; floating-point sums round.
        if (key.type().isFloating()
                || (offset.type() instanceof IntervalType && !(key.type() instanceof IntervalType))) {
            boolean adds = ascending == (bound.side() == Side.FOLLOWING);
            return new Frame.Value(
                    resolver.coercion().arithmetic(adds ? ArithmeticOp.ADD : ArithmeticOp.SUBTRACT, key, offset),
                    BigInteger.ZERO);
        }
        BigInteger delta = signed(bound, offset).unscaledValue();
        return new Frame.Value(key, ascending ? delta : delta.negate());
    }

    private static BigDecimal signed(Bound bound, Literal offset) {
        Object value = Objects.requireNonNull(offset.value());
        BigDecimal size = offset.type().isFloating()
                ? new BigDecimal(((Number) value).doubleValue())
                : ExactNumbers.valueOf(value);
        return bound.side() == Side.PRECEDING ? size.negate() : size;
    }

    private static QueryException mismatch(String reason) {
        return new QueryException(SqlState.TYPE_MISMATCH, reason);
    }
}
