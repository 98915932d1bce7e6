package dev.ingot.spark.translate;

import static dev.ingot.planner.expr.AggregateFunction.SUM;

import dev.ingot.planner.expr.AggregateFunction;
import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.Coalesce;
import dev.ingot.planner.expr.Comparison;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.IsNull;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.Not;
import dev.ingot.planner.expr.Predicates;
import dev.ingot.planner.optimizer.lowering.RewriteAverage;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.aggregate.Moments;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.type.CompareOp;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.aggregate.Average;
import org.apache.spark.sql.catalyst.expressions.aggregate.Count;
import org.apache.spark.sql.catalyst.expressions.aggregate.First;
import org.apache.spark.sql.catalyst.expressions.aggregate.Last;
import org.apache.spark.sql.catalyst.expressions.aggregate.Max;
import org.apache.spark.sql.catalyst.expressions.aggregate.Min;
import org.apache.spark.sql.catalyst.expressions.aggregate.StddevPop;
import org.apache.spark.sql.catalyst.expressions.aggregate.StddevSamp;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.catalyst.expressions.aggregate.VariancePop;
import org.apache.spark.sql.catalyst.expressions.aggregate.VarianceSamp;

/// One of Spark's aggregate functions, as calls of Ingot's. Their results are its *state*, from which follow both its
/// value and the columns of Spark's buffer. So either engine can merge what the other began.
sealed interface Buffering {
    /// The state of the rows that pass `filter`.
    List<Expr> update(List<Expr> arguments, Expr filter, Calls calls);

    /// The state of rows that are buffers.
    List<Expr> merge(List<Expr> buffer, Calls calls);

    default List<Expr> buffer(List<Expr> state) {
        return state;
    }

    default Expr result(List<Expr> state) {
        return state.getFirst();
    }

    static Buffering of(org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction function) {
        DataType type = Constants.type(function.dataType());
        return switch (function) {
            case Count _ -> new Counting();
            case Min _ -> new Extreme(AggregateFunction.MIN);
            case Max _ -> new Extreme(AggregateFunction.MAX);
            case First first -> new Picking(AggregateFunction.Pick.FIRST, first.ignoreNulls());
            case Last last -> new Picking(AggregateFunction.Pick.LAST, last.ignoreNulls());
            case Sum _
            when type.isNumeric() -> {
                if (type.isFloating() ? Mode.of(function) == Mode.TRY : Mode.of(function) != Mode.ANSI) {
                    Mode.requireAnsi(function);
                }
                yield new Summing(type);
            }
            case Average average
            when type.isNumeric() -> {
                if (!type.isFloating()) {
                    Mode.requireAnsi(function);
                }
                yield new Averaging(Constants.type(average.sumDataType()), type);
            }
            case StddevSamp sample when sample.nullOnDivideByZero() -> new Spreading(Moments.Statistic.STDDEV_SAMP);
            case VarianceSamp sample when sample.nullOnDivideByZero() -> new Spreading(Moments.Statistic.VAR_SAMP);
            case StddevPop _ -> new Spreading(Moments.Statistic.STDDEV_POP);
            case VariancePop _ -> new Spreading(Moments.Statistic.VAR_POP);
            default -> throw QueryException.unsupported("the aggregate " + function.prettyName());
        };
    }

    private static Expr zeroIfNull(Expr value) {
        return new Coalesce(List.of(value, Exprs.cast(Exprs.bigint(0), value.type())));
    }

    private static Expr total(Expr value, DataType type, Expr filter, Calls calls) {
        return calls.of(SUM, List.of(type.isFloating() ? Exprs.cast(value, type) : value), filter, type);
    }

    private static Expr totalOfParts(Expr part, Expr filter, Calls calls) {
        boolean mayHaveOverflowed = part.type() instanceof DecimalType;
        return calls.fold(
                SUM, mayHaveOverflowed ? new Coalesce(List.of(part, SparkFunctions.overflowed(part))) : part, filter);
    }

    record Counting() implements Buffering {
        @Override
        public List<Expr> update(List<Expr> arguments, Expr filter, Calls calls) {
            return List.of(calls.count(
                    Lists.filter(arguments, value -> !(value instanceof Literal) || Exprs.isNull(value)), filter));
        }

        @Override
        public List<Expr> merge(List<Expr> buffer, Calls calls) {
            return List.of(Exprs.zeroIfNull(calls.fold(SUM, buffer.getFirst(), Literal.TRUE)));
        }
    }

    record Extreme(AggregateFunction function) implements Buffering {
        @Override
        public List<Expr> update(List<Expr> arguments, Expr filter, Calls calls) {
            return List.of(calls.fold(function, arguments.getFirst(), filter));
        }

        @Override
        public List<Expr> merge(List<Expr> buffer, Calls calls) {
            return update(buffer, Literal.TRUE, calls);
        }
    }

    /// The buffer is the value, and whether there is one.
    record Picking(AggregateFunction function, boolean ignoresNulls) implements Buffering {
        @Override
        public List<Expr> update(List<Expr> arguments, Expr filter, Calls calls) {
            Expr value = arguments.getFirst();
            Expr candidates = ignoresNulls ? Predicates.and(filter, Predicates.isNotNull(value)) : filter;
            return List.of(
                    calls.fold(function, value, candidates),
                    new Comparison(CompareOp.GREATER, calls.count(List.of(), candidates), Exprs.bigint(0)));
        }

        @Override
        public List<Expr> merge(List<Expr> buffer, Calls calls) {
            return update(buffer, buffer.getLast(), calls);
        }
    }

    /// The buffer is the sum. That of decimals starts at zero, and has beside it whether it is still empty.
    record Summing(DataType type) implements Buffering {
        @Override
        public List<Expr> update(List<Expr> arguments, Expr filter, Calls calls) {
            return List.of(total(arguments.getFirst(), type, filter, calls));
        }

        @Override
        public List<Expr> merge(List<Expr> buffer, Calls calls) {
            Expr filled = type instanceof DecimalType ? new Not(buffer.getLast()) : Literal.TRUE;
            return List.of(totalOfParts(buffer.getFirst(), filled, calls));
        }

        @Override
        public List<Expr> buffer(List<Expr> state) {
            Expr sum = state.getFirst();
            return type instanceof DecimalType ? List.of(zeroIfNull(sum), new IsNull(sum)) : state;
        }
    }

    /// The buffer is the sum, which starts at zero, and the count.
    record Averaging(DataType sumType, DataType type) implements Buffering {
        @Override
        public List<Expr> update(List<Expr> arguments, Expr filter, Calls calls) {
            return List.of(total(arguments.getFirst(), sumType, filter, calls), calls.count(arguments, filter));
        }

        @Override
        public List<Expr> merge(List<Expr> buffer, Calls calls) {
            return List.of(
                    totalOfParts(buffer.getFirst(), Literal.TRUE, calls),
                    Exprs.zeroIfNull(calls.fold(SUM, buffer.getLast(), Literal.TRUE)));
        }

        @Override
        public List<Expr> buffer(List<Expr> state) {
            return List.of(zeroIfNull(state.getFirst()), state.getLast());
        }

        @Override
        public Expr result(List<Expr> state) {
            Expr count = state.getLast();
            return Exprs.onlyIf(
                    new Comparison(CompareOp.GREATER, count, Exprs.bigint(0)),
                    RewriteAverage.divide(state.getFirst(), count, type, ZoneOffset.UTC));
        }
    }

    /// The buffer is the count, the mean and the sum of the squared distances from it, all starting at zero.
    record Spreading(Moments.Statistic statistic) implements Buffering {
        @Override
        public List<Expr> update(List<Expr> arguments, Expr filter, Calls calls) {
            return List.of(
                    calls.of(taking(AggregateFunction.Stateful.Input.VALUES), arguments, filter, Primitive.BINARY));
        }

        @Override
        public List<Expr> merge(List<Expr> buffer, Calls calls) {
            Expr filled = new Comparison(CompareOp.GREATER, buffer.getFirst(), new Literal(0.0, Primitive.DOUBLE));
            return List.of(calls.fold(
                    taking(AggregateFunction.Stateful.Input.STATES), SparkFunctions.moments(buffer), filled));
        }

        @Override
        public List<Expr> buffer(List<Expr> state) {
            return Lists.map(Lists.indexes(3), index -> zeroIfNull(SparkFunctions.moment(state.getFirst(), index)));
        }

        @Override
        public Expr result(List<Expr> state) {
            return new Call(statistic.finisher(), state);
        }

        private AggregateFunction taking(AggregateFunction.Stateful.Input input) {
            return new AggregateFunction.Stateful("moments", statistic.state(), input, null);
        }
    }
}
