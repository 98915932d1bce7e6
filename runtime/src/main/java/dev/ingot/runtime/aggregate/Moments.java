package dev.ingot.runtime.aggregate;

import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.row.RowBytes;
import dev.ingot.runtime.type.Primitive;

/// The count, the mean, and the sums of the powers of the distances from the mean. Each value moves the mean, as in
/// Welford's method, so no large sums cancel; states merge by Pébay's formulas.
///
/// ```
/// | count | mean | sum of squares | sum of cubes | sum of fourth powers |
/// ```
///
/// @param higher whether the last two are kept
public record Moments(boolean higher) implements Aggregator {
    private static final int MEAN = 8;
    private static final int SQUARES = 16;
    private static final int CUBES = 24;
    private static final int FOURTHS = 32;

    public enum Statistic {
        VAR_POP,
        VAR_SAMP,
        STDDEV_POP,
        STDDEV_SAMP,
        SKEWNESS,
        KURTOSIS;

        public Moments state() {
            return new Moments(this == SKEWNESS || this == KURTOSIS);
        }

        public ScalarFunction finisher() {
            return Finishers.bind(Primitive.DOUBLE, Moments.class, "moment", this);
        }
    }

    @Override
    public int stateBytes() {
        return higher ? FOURTHS + Double.BYTES : CUBES;
    }

    public void update(Arena arena, long state, double value) {
        double count = Memory.getDouble(state) + 1;
        double mean = Memory.getDouble(state + MEAN);
        double distance = value - mean;
        double step = distance / count;
        double squares = Memory.getDouble(state + SQUARES) + distance * (distance - step);
        Memory.putDouble(state, count);
        Memory.putDouble(state + MEAN, mean + step);
        Memory.putDouble(state + SQUARES, squares);
        if (higher) {
            double distanceSquared = distance * distance;
            double stepSquared = step * step;
            double cubes =
                    Memory.getDouble(state + CUBES) - 3 * step * squares + distance * (distanceSquared - stepSquared);
            Memory.putDouble(state + CUBES, cubes);
            Memory.putDouble(
                    state + FOURTHS,
                    Memory.getDouble(state + FOURTHS)
                            - 4 * step * cubes
                            - 6 * stepSquared * squares
                            + distance * (distance * distanceSquared - step * stepSquared));
        }
    }

    @Override
    public void merge(Arena arena, long state, long other) {
        double left = Memory.getDouble(state);
        if (left == 0) {
            RowBytes.copy(other, state, stateBytes());
            return;
        }
        double right = Memory.getDouble(other);
        double distance = Memory.getDouble(other + MEAN) - Memory.getDouble(state + MEAN);
        double step = distance / (left + right);
        double leftSquares = Memory.getDouble(state + SQUARES);
        double rightSquares = Memory.getDouble(other + SQUARES);
        double between = distance * step * left * right;
        Memory.putDouble(state, left + right);
        Memory.putDouble(state + MEAN, Memory.getDouble(state + MEAN) + step * right);
        Memory.putDouble(state + SQUARES, leftSquares + rightSquares + between);
        if (higher) {
            double leftCubes = Memory.getDouble(state + CUBES);
            double rightCubes = Memory.getDouble(other + CUBES);
            Memory.putDouble(
                    state + CUBES,
                    leftCubes
                            + rightCubes
                            + between * step * (left - right)
                            + 3 * step * (left * rightSquares - right * leftSquares));
            Memory.putDouble(
                    state + FOURTHS,
                    Memory.getDouble(state + FOURTHS)
                            + Memory.getDouble(other + FOURTHS)
                            + between * step * step * (left * left - left * right + right * right)
                            + 6 * step * step * (left * left * rightSquares + right * right * leftSquares)
                            + 4 * step * (left * rightCubes - right * leftCubes));
        }
    }

    public static double moment(FunctionContext context, long state, int length, Statistic statistic) {
        double count = Memory.getDouble(state);
        double squares = Memory.getDouble(state + SQUARES);
        context.isNull = switch (statistic) {
            case VAR_POP, STDDEV_POP -> false;
            case VAR_SAMP, STDDEV_SAMP -> count == 1;
            case SKEWNESS, KURTOSIS -> squares == 0;
        };
        return switch (statistic) {
            case VAR_POP -> squares / count;
            case VAR_SAMP -> squares / (count - 1);
            case STDDEV_POP -> Math.sqrt(squares / count);
            case STDDEV_SAMP -> Math.sqrt(squares / (count - 1));
            case SKEWNESS ->
                Math.sqrt(count) * Memory.getDouble(state + CUBES) / Math.sqrt(squares * squares * squares);
            case KURTOSIS -> count * Memory.getDouble(state + FOURTHS) / (squares * squares) - 3;
        };
    }

    @Override
    public boolean isFlat() {
        return true;
    }
}
