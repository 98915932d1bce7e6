package dev.ingot.planner.cost;

import dev.ingot.planner.expr.And;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Cast;
import dev.ingot.planner.expr.Comparison;
import dev.ingot.planner.expr.ExactNumbers;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.InList;
import dev.ingot.planner.expr.IsNull;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Not;
import dev.ingot.planner.expr.Or;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.filter.ScanFilter;
import dev.ingot.runtime.function.KnownFunction;
import dev.ingot.runtime.function.LikePattern;
import dev.ingot.runtime.table.Cells;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.Carrier;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import dev.ingot.runtime.type.Range;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Finds the [ScanFilter] that passes exactly the rows for which a condition is true.
final class ScanFilterTranslator {

    /// A longer list of floating-point numbers is looked up in a set, by generated code.
    private static final int MOST_FLOATING = 12;

    private final List<Attribute> columns;

    ScanFilterTranslator(List<Attribute> columns) {
        this.columns = columns;
    }

    @Nullable
    ScanFilter translate(Expr condition) {
        return translate(condition, false);
    }

    private @Nullable ScanFilter translate(Expr condition, boolean negated) {
        return switch (condition) {
            case Not(Expr operand) -> translate(operand, !negated);
            case Attribute flag -> compare(flag, negated ? CompareOp.NOT_EQUAL : CompareOp.EQUAL, Literal.TRUE);
            case IsNull(Expr operand) -> nullTest(indexOf(operand), negated);
            case Comparison(CompareOp op, Expr left, Expr right) -> compare(left, negated ? op.negate() : op, right);
            case InList(Expr value, List<Expr> candidates) -> member(value, candidates, negated);
            case Or(List<Expr> terms) -> anyOf(terms, negated);
            case And(List<Expr> terms) when negated -> outside(terms);
            case Call call -> matches(call, negated);
            default -> null;
        };
    }

    private static @Nullable ScanFilter nullTest(int column, boolean negated) {
        if (column < 0) {
            return null;
        }
        return negated ? new ScanFilter.IsNotNull(column) : new ScanFilter.IsNull(column);
    }

    private @Nullable ScanFilter compare(Expr left, CompareOp op, Expr right) {
        if (left instanceof Literal && !(right instanceof Literal)) {
            return compare(right, op.flip(), left);
        }
        int column = indexOf(left);
        if (column < 0) {
            return null;
        }
        DataType type = columns.get(column).type();
        if (!(right instanceof Literal(Object value, var _))) {
            int other = indexOf(right);
            return other >= 0
                            && type.carrier().isInteger()
                            && type.equals(columns.get(other).type())
                    ? new ScanFilter.CompareColumns(column, op, other)
                    : null;
        }
        if (value == null || type instanceof NestedType) {
            return null;
        }
        return switch (type.carrier()) {
            case BOOLEAN, INT, LONG -> compareInteger(column, op, carried(value, type));
            case FLOAT, DOUBLE -> new ScanFilter.CompareFloating(column, op, ((Number) value).doubleValue());
            case BYTES -> new ScanFilter.CompareString(column, op, Bytes.of(value));
            case WIDE -> null;
        };
    }

    private static @Nullable ScanFilter compareInteger(int column, CompareOp op, @Nullable Carried constant) {
        if (constant == null) {
            return null;
        }
        long floor = constant.floor();
        long ceiling = constant.isWhole() ? floor : floor + 1;
        return switch (op) {
            case EQUAL, NOT_EQUAL ->
                constant.isWhole()
                        ? new ScanFilter.InRange(column, new Range(floor, floor), op == CompareOp.NOT_EQUAL)
                        : null;
            case LESS -> new ScanFilter.InRange(column, new Range(Long.MIN_VALUE, ceiling - 1), false);
            case LESS_OR_EQUAL -> new ScanFilter.InRange(column, new Range(Long.MIN_VALUE, floor), false);
            case GREATER -> new ScanFilter.InRange(column, new Range(floor + 1, Long.MAX_VALUE), false);
            case GREATER_OR_EQUAL -> new ScanFilter.InRange(column, new Range(ceiling, Long.MAX_VALUE), false);
        };
    }

    private @Nullable ScanFilter member(Expr value, List<Expr> candidates, boolean negated) {
        int column = indexOf(value);
        if (column < 0 || value.type() instanceof NestedType) {
            return null;
        }
        Set<Object> constants = new LinkedHashSet<>();
        for (Expr candidate : candidates) {
            if (!(candidate instanceof Literal(Object constant, var _)) || constant == null) {
                return null;
            }
            constants.add(constant);
        }
        DataType type = columns.get(column).type();
        if (type.carrier() == Carrier.BYTES) {
            return new ScanFilter.InStrings(column, Lists.map(List.copyOf(constants), Bytes::of), negated);
        }
        if (type.isFloating()) {
            List<Double> numbers = Lists.map(List.copyOf(constants), constant -> ((Number) constant).doubleValue());
            return numbers.size() > MOST_FLOATING || numbers.contains(Double.NaN)
                    ? null
                    : new ScanFilter.InFloating(column, numbers, negated);
        }
        List<Long> integers = new ArrayList<>();
        for (Object constant : constants) {
            Carried carried = type.carrier().isInteger() ? carried(constant, type) : null;
            if (carried == null || !carried.isWhole()) {
                return null;
            }
            integers.add(carried.floor());
        }
        return new ScanFilter.InIntegers(column, integers, negated);
    }

    /// Equalities and lists on one value make one list. Bounds on one are what the optimizer makes of NOT BETWEEN.
    private @Nullable ScanFilter anyOf(List<Expr> terms, boolean negated) {
        Set<Expr> values = new LinkedHashSet<>();
        List<Expr> candidates = new ArrayList<>();
        for (Expr term : terms) {
            if (term instanceof Comparison(CompareOp op, Expr left, Expr right) && op == CompareOp.EQUAL) {
                values.add(left instanceof Literal ? right : left);
                candidates.add(left instanceof Literal ? left : right);
            } else if (term instanceof InList list) {
                values.add(list.value());
                candidates.addAll(list.candidates());
            } else {
                return negated ? null : outside(Lists.map(terms, Not::new));
            }
        }
        return values.size() == 1 ? member(values.iterator().next(), candidates, negated) : null;
    }

    /// NOT BETWEEN. Every term must be a bound: one such as IS NOT NULL is false for NULL, which its negation passes.
    private @Nullable ScanFilter outside(List<Expr> bounds) {
        if (!Lists.all(bounds, bound -> translate(bound) instanceof ScanFilter.InRange)) {
            return null;
        }
        ScanPredicate within = ScanPredicate.divide(new And(bounds), columns);
        return within.rest().isEmpty()
                        && within.filters().size() == 1
                        && within.filters().getFirst() instanceof ScanFilter.InRange(int column, Range range, var not)
                ? new ScanFilter.InRange(column, range, !not)
                : null;
    }

    private @Nullable ScanFilter matches(Call call, boolean negated) {
        LikePattern pattern = patternOf(call);
        int column = pattern == null ? -1 : indexOf(call.operands().getFirst());
        if (pattern == null || column < 0) {
            return null;
        }
        Bytes prefix = Bytes.utf8(pattern.prefix());
        return pattern.isExact()
                ? new ScanFilter.CompareString(column, negated ? CompareOp.NOT_EQUAL : CompareOp.EQUAL, prefix)
                : new ScanFilter.Matches(
                        column,
                        prefix,
                        Lists.map(pattern.infixes(), Bytes::utf8),
                        Bytes.utf8(pattern.suffix()),
                        negated);
    }

    private static @Nullable LikePattern patternOf(Call call) {
        KnownFunction known = KnownFunction.of(call.function()).orElse(null);
        if (known == null
                || call.operands().size() < 2
                || !(call.operands().get(1) instanceof Literal(String text, var _))) {
            return null;
        }
        return switch (known) {
            case LIKE -> LikePattern.of(call.function()).orElse(null);
            case STARTS_WITH -> new LikePattern(text, List.of(), "", false);
            case ENDS_WITH -> new LikePattern("", List.of(), text, false);
            case CONTAINS -> new LikePattern("", text.isEmpty() ? List.of() : List.of(text), "", false);
            default -> null;
        };
    }

    /// The place of the column whose value `expr` has, or -1.
    private int indexOf(Expr expr) {
        return switch (expr) {
            case Attribute attribute when attribute.type() != Primitive.VOID -> columns.indexOf(attribute);
            case Cast cast when Widening.keepsValue(cast) -> indexOf(cast.operand());
            default -> -1;
        };
    }

    /// Null unless the constant's neighbours fit a `long` too.
    private static @Nullable Carried carried(Object constant, DataType columnType) {
        Carried carried;
        if (constant instanceof BigDecimal decimal) {
            BigDecimal unscaled = decimal.scaleByPowerOfTen(ExactNumbers.scale(columnType));
            BigDecimal floor = unscaled.setScale(0, RoundingMode.FLOOR);
            if (floor.unscaledValue().bitLength() >= Long.SIZE) {
                return null;
            }
            carried = new Carried(floor.longValue(), floor.compareTo(unscaled) == 0);
        } else {
            carried = new Carried(Cells.toInteger(constant), true);
        }
        return carried.floor() == Long.MIN_VALUE || carried.floor() == Long.MAX_VALUE ? null : carried;
    }

    /// A constant in the units of a column, which it may have more digits than.
    private record Carried(long floor, boolean isWhole) {}
}
