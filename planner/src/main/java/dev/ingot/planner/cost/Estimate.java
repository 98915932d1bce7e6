package dev.ingot.planner.cost;

import dev.ingot.planner.expr.Arithmetic;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Case;
import dev.ingot.planner.expr.Cast;
import dev.ingot.planner.expr.Coalesce;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.function.ArithmeticOp;
import dev.ingot.runtime.type.Primitive;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// The rows expected of a plan. Columns are estimated only when asked for, as most never are.
record Estimate(double rows, Columns columns) {
    interface Columns {
        /// Null for a column that the plan does not produce.
        @Nullable
        ColumnEstimate find(Attribute column);
    }

    /// Keeps products of many tables' sizes finite.
    private static final double MAX_ROWS = 1e30;

    Estimate {
        rows = Math.clamp(rows, 1, MAX_ROWS);
    }

    /// Columns that are estimated by their place in `output`.
    static Estimate byPosition(double rows, List<Attribute> output, IntFunction<ColumnEstimate> estimate) {
        ColumnEstimate[] known = new ColumnEstimate[output.size()];
        return new Estimate(rows, column -> {
            int index = output.indexOf(column);
            if (index < 0) {
                return null;
            }
            if (known[index] == null) {
                known[index] = estimate.apply(index).atMost(rows);
            }
            return known[index];
        });
    }

    ColumnEstimate of(Expr expr) {
        return switch (expr) {
            case Attribute attribute -> {
                ColumnEstimate found = columns.find(attribute);
                yield found == null ? ColumnEstimate.unknown(rows) : found;
            }
            case Literal literal -> ColumnEstimate.ofDistinct(1).withNulls(literal.value() == null ? 1 : 0);
            case Cast cast when Widening.keepsInteger(cast) -> of(cast.operand());
            case Case choice -> oneOf(Lists.concat(choice.results(), List.of(choice.otherwise())));
            case Coalesce(List<Expr> operands) -> oneOf(operands);
            default -> expr.type() == Primitive.BOOLEAN ? ColumnEstimate.ofDistinct(2) : computed(expr);
        };
    }

    /// How many different combinations of these values there are.
    double groups(List<? extends Expr> keys) {
        Map<ColumnEstimate.Table, Double> byTable = new LinkedHashMap<>();
        double groups = 1;
        for (Expr key : keys) {
            ColumnEstimate column = of(key);
            if (column.tables().size() == 1) {
                // Columns of one table have no more combinations than it has rows.
                ColumnEstimate.Table table = column.tables().getFirst();
                byTable.merge(table, column.groups(), (first, second) -> Math.min(table.rows(), first * second));
            } else {
                groups = Math.min(rows, groups * column.groups());
            }
        }
        for (double combinations : byTable.values()) {
            groups = Math.min(rows, groups * combinations);
        }
        return groups;
    }

    /// With another number of rows, and columns that follow suit.
    Estimate resized(double newRows) {
        double fraction = newRows / rows;
        return new Estimate(newRows, column -> {
            ColumnEstimate found = columns.find(column);
            return found == null ? null : found.thinned(rows, fraction);
        });
    }

    private ColumnEstimate oneOf(List<Expr> choices) {
        double distinct = 0;
        for (Expr choice : choices) {
            distinct += of(choice).distinct();
        }
        return ColumnEstimate.ofDistinct(Math.min(rows, distinct));
    }

    private ColumnEstimate computed(Expr expr) {
        double distinct = expr.isDeterministic() ? 1 : rows;
        for (Attribute operand : expr.references()) {
            distinct = Math.min(rows, distinct * of(operand).distinct());
        }
        if (expr instanceof Arithmetic(ArithmeticOp op, Expr left, Literal(Number constant, var _), var _)
                && expr.type().isIntegral()) {
            double size = Math.max(1, Math.abs(constant.doubleValue()));
            return switch (op) {
                case REMAINDER -> ColumnEstimate.ofDistinct(Math.min(distinct, size));
                case INTEGRAL_DIVIDE -> ColumnEstimate.ofDistinct(Math.max(1, of(left).groups() / size));
                default -> ColumnEstimate.ofDistinct(of(left).groups());
            };
        }
        return ColumnEstimate.unknown(distinct);
    }
}
