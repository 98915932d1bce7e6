package dev.ingot.planner.cost;

import dev.ingot.planner.expr.And;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Comparison;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.InList;
import dev.ingot.planner.expr.IsNull;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Not;
import dev.ingot.planner.expr.NullSafeEqual;
import dev.ingot.planner.expr.Or;
import dev.ingot.runtime.filter.ScanFilter;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.Range;
import java.util.List;

/// The share of rows that a predicate keeps, supposing that values are spread evenly and columns are independent.
final class Selectivity {
    private static final double UNKNOWN_EQUALITY = 0.05;
    private static final double UNKNOWN_PATTERN = 0.05;
    private static final double UNKNOWN = 1.0 / 3;

    private Selectivity() {}

    static double of(Expr predicate, Estimate input) {
        if (predicate instanceof Literal) {
            return predicate.equals(Literal.TRUE) ? 1 : 0;
        }
        List<Attribute> columns = List.copyOf(predicate.references());
        ScanPredicate divided = ScanPredicate.divide(predicate, columns);
        double kept = 1;
        for (ScanFilter filter : divided.filters()) {
            kept *= of(filter, columns, input);
        }
        for (Expr conjunct : divided.rest()) {
            kept *= ofComputed(conjunct, input);
        }
        return kept;
    }

    static double of(ScanFilter filter, List<Attribute> columns, Estimate input) {
        ColumnEstimate column = input.of(columns.get(filter.column()));
        if (filter instanceof ScanFilter.IsNull) {
            return column.nullFraction();
        }
        double ofValues = switch (filter) {
            case ScanFilter.InRange test -> negate(inRange(column, test.range()), test.negated());
            case ScanFilter.InIntegers test ->
                negate(among(column, test.values().size()), test.negated());
            case ScanFilter.InFloating test ->
                negate(among(column, test.values().size()), test.negated());
            case ScanFilter.InStrings test -> negate(among(column, test.values().size()), test.negated());
            case ScanFilter.Matches test -> negate(UNKNOWN_PATTERN, test.negated());
            case ScanFilter.CompareFloating test -> compare(test.op(), among(column, 1));
            case ScanFilter.CompareString test -> compare(test.op(), among(column, 1));
            case ScanFilter.CompareColumns test -> compare(test.op(), column, input.of(columns.get(test.right())));
            case ScanFilter.IsNull _,
                    ScanFilter.IsNotNull _,
                    ScanFilter.InKeys _,
                    ScanFilter.MayContain _,
                    ScanFilter.WithinCutoff _ -> 1;
        };
        return ofValues * (1 - column.nullFraction());
    }

    private static double ofComputed(Expr condition, Estimate input) {
        return switch (condition) {
            case Literal _, And _ -> of(condition, input);
            case Not(Expr operand) -> 1 - of(operand, input);
            case Or(List<Expr> terms) -> {
                double dropped = 1;
                for (Expr term : terms) {
                    dropped *= 1 - of(term, input);
                }
                yield 1 - dropped;
            }
            case IsNull(Expr operand) -> Math.max(0.01, input.of(operand).nullFraction());
            case InList list -> among(input.of(list.value()), list.candidates().size());
            case Comparison(CompareOp op, Expr left, Literal _) -> compare(op, among(input.of(left), 1));
            case Comparison(CompareOp op, Expr left, Expr right) -> compare(op, input.of(left), input.of(right));
            case NullSafeEqual(Expr left, Expr right) -> compare(CompareOp.EQUAL, input.of(left), input.of(right));
            default -> UNKNOWN;
        };
    }

    private static double among(ColumnEstimate column, int values) {
        double each = 1 / column.distinct();
        if (column.counted() || column.range() != null) {
            return Math.min(1, values * each);
        }
        return Math.min(0.5, values * Math.max(each, UNKNOWN_EQUALITY));
    }

    private static double inRange(ColumnEstimate column, Range wanted) {
        Range present = column.range();
        if (present == null) {
            return wanted.size() == 1 ? among(column, 1) : UNKNOWN;
        }
        if (!present.overlaps(wanted)) {
            return 0;
        }
        double share = span(present.intersect(wanted)) / span(present);
        return Math.max(share, among(column, 1));
    }

    static double span(Range range) {
        return (double) range.max() - (double) range.min() + 1;
    }

    private static double compare(CompareOp op, ColumnEstimate left, ColumnEstimate right) {
        return op == CompareOp.EQUAL || op == CompareOp.NOT_EQUAL
                ? compare(op, 1 / Math.max(left.distinct(), right.distinct()))
                : 0.5;
    }

    private static double compare(CompareOp op, double equal) {
        return op == CompareOp.EQUAL || op == CompareOp.NOT_EQUAL ? negate(equal, op == CompareOp.NOT_EQUAL) : UNKNOWN;
    }

    private static double negate(double share, boolean negated) {
        return negated ? 1 - share : share;
    }
}
