package dev.ingot.spark.translate;

import dev.ingot.planner.expr.Call;
import dev.ingot.planner.expr.ExactNumbers;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.Binding;
import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.Primitive;
import java.io.IOException;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.BloomFilterMightContain;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.ScalarSubquery;
import org.apache.spark.util.sketch.BloomFilter;

/// The functions that only Spark's plans have. The public methods are what generated code calls.
public final class SparkFunctions {
    private SparkFunctions() {}

    /// Spark's optimizer sums small decimals as the integers that carry them.
    static Expr unscaled(Expr decimal) {
        return new Call(
                binding("unscaled", List.of(decimal), Primitive.BIGINT).to(SparkFunctions.class, "same"),
                List.of(decimal));
    }

    static Expr scaled(Expr integer, DecimalType type) {
        long limit = ExactNumbers.max(type).unscaledValue().longValueExact();
        return new Call(
                binding("scaled", List.of(integer), type).canFail().to(SparkFunctions.class, "atMost", limit, type),
                List.of(integer));
    }

    /// One zero and one NaN, since Spark's operators compare keys by their bits.
    static Expr normalized(Expr key) {
        String method = key.type() == Primitive.FLOAT ? "normalFloat" : "normalDouble";
        return new Call(binding("normalized", List.of(key), key.type()).to(SparkFunctions.class, method), List.of(key));
    }

    /// Spark counts days in 32 bits and microseconds in 64, and lets them wrap.
    static Expr wrapping(String method, List<Expr> operands, DataType type) {
        return new Call(binding("wrapping_" + method, operands, type).to(SparkFunctions.class, method), operands);
    }

    /// What stands for a partial sum of decimals that is NULL, which is how Spark notes an overflow.
    static Expr overflowed(Expr sum) {
        ScalarFunction failing = new Binding("overflowed", List.of(), Primitive.BIGINT)
                .canFail()
                .to(SparkFunctions.class, "atMost", Long.MAX_VALUE, 0L, sum.type());
        return Exprs.cast(new Call(failing, List.of()), sum.type());
    }

    /// A runtime filter of Spark's. Its bytes come from a subquery, so the driver sees none yet.
    static Expr mightContain(BloomFilterMightContain test, Scope scope) {
        Expr hash = scope.translate(test.valueExpression());
        Expression filter = test.bloomFilterExpression();
        if (filter.exists(ScalarSubquery.class::isInstance) || !(filter.eval(null) instanceof byte[] bytes)) {
            return Literal.nullOf(Primitive.BOOLEAN);
        }
        try {
            // Functions of one name count as equal, whatever their constants.
            return new Call(
                    binding("might_contain_" + scope.ids().nextId(), List.of(hash), Primitive.BOOLEAN)
                            .to(SparkFunctions.class, "contains", BloomFilter.readFrom(bytes)),
                    List.of(hash));
        } catch (IOException unreadable) {
            throw new QueryException(SqlState.INVALID_ARGUMENT, "the bytes are not a Bloom filter", unreadable);
        }
    }

    /// One of the numbers in a state of [dev.ingot.runtime.aggregate.Moments], which has them in Spark's order.
    static Expr moment(Expr state, int index) {
        return new Call(
                binding("moment_" + index, List.of(state), Primitive.DOUBLE)
                        .to(SparkFunctions.class, "numberAt", index),
                List.of(state));
    }

    /// The state of which [#moment] gives these numbers.
    static Expr moments(List<Expr> numbers) {
        return new Call(binding("moments", numbers, Primitive.BINARY).to(SparkFunctions.class, "state"), numbers);
    }

    private static Binding binding(String name, List<Expr> operands, DataType result) {
        return new Binding(name, Lists.map(operands, Expr::type), result);
    }

    public static long same(long value) {
        return value;
    }

    public static long atMost(long value, long limit, DataType type) {
        if (value > limit || value < -limit) {
            throw new QueryException(SqlState.OUT_OF_RANGE, "the sum does not fit " + type.sql());
        }
        return value;
    }

    public static float normalFloat(float value) {
        return Float.isNaN(value) ? Float.NaN : value + 0.0f;
    }

    public static double normalDouble(double value) {
        return Double.isNaN(value) ? Double.NaN : value + 0.0;
    }

    public static int add(int left, int right) {
        return left + right;
    }

    public static int subtract(int left, int right) {
        return left - right;
    }

    public static long micros(long seconds) {
        return seconds * 1_000_000;
    }

    public static boolean contains(long hash, BloomFilter filter) {
        return filter.mightContainLong(hash);
    }

    public static double numberAt(long state, int length, int index) {
        return Memory.getDouble(state + (long) index * Double.BYTES);
    }

    public static long state(FunctionContext context, double count, double mean, double squares) {
        long state = context.allocateResult(3 * Double.BYTES);
        Memory.putDouble(state, count);
        Memory.putDouble(state + Double.BYTES, mean);
        Memory.putDouble(state + 2 * Double.BYTES, squares);
        return state;
    }
}
