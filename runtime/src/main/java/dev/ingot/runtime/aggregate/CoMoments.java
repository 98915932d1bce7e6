package dev.ingot.runtime.aggregate;

import dev.ingot.runtime.function.FunctionContext;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.memory.Arena;
import dev.ingot.runtime.memory.Memory;
import dev.ingot.runtime.row.RowBytes;
import dev.ingot.runtime.type.Primitive;

/// As [Moments], for pairs of a dependent value y and an independent one x.
///
/// ```
/// | count | mean of y | mean of x | sum of squares of y | sum of squares of x | sum of products |
/// ```
public record CoMoments() implements Aggregator {
    private static final int MEAN_Y = 8;
    private static final int MEAN_X = 16;
    private static final int SQUARES_Y = 24;
    private static final int SQUARES_X = 32;
    private static final int PRODUCTS = 40;

    public enum Statistic {
        COVAR_POP,
        COVAR_SAMP,
        CORR,
        REGR_SXX,
        REGR_SYY,
        REGR_SXY,
        REGR_SLOPE,
        REGR_INTERCEPT,
        REGR_R2;

        public ScalarFunction finisher() {
            return Finishers.bind(Primitive.DOUBLE, CoMoments.class, "comoment", this);
        }
    }

    @Override
    public int stateBytes() {
        return PRODUCTS + Double.BYTES;
    }

    public void update(Arena arena, long state, double y, double x) {
        double count = add(state, 1);
        double distanceY = y - Memory.getDouble(state + MEAN_Y);
        double distanceX = x - Memory.getDouble(state + MEAN_X);
        double restY = y - add(state + MEAN_Y, distanceY / count);
        double restX = x - add(state + MEAN_X, distanceX / count);
        add(state + SQUARES_Y, distanceY * restY);
        add(state + SQUARES_X, distanceX * restX);
        add(state + PRODUCTS, distanceY * restX);
    }

    @Override
    public void merge(Arena arena, long state, long other) {
        double left = Memory.getDouble(state);
        if (left == 0) {
            RowBytes.copy(other, state, stateBytes());
            return;
        }
        double right = Memory.getDouble(other);
        double count = add(state, right);
        double distanceY = Memory.getDouble(other + MEAN_Y) - Memory.getDouble(state + MEAN_Y);
        double distanceX = Memory.getDouble(other + MEAN_X) - Memory.getDouble(state + MEAN_X);
        double stepY = distanceY / count;
        double stepX = distanceX / count;
        add(state + MEAN_Y, stepY * right);
        add(state + MEAN_X, stepX * right);
        add(state + SQUARES_Y, Memory.getDouble(other + SQUARES_Y) + distanceY * stepY * left * right);
        add(state + SQUARES_X, Memory.getDouble(other + SQUARES_X) + distanceX * stepX * left * right);
        add(state + PRODUCTS, Memory.getDouble(other + PRODUCTS) + distanceY * stepX * left * right);
    }

    public static double comoment(FunctionContext context, long state, int length, Statistic statistic) {
        double count = Memory.getDouble(state);
        double squaresY = Memory.getDouble(state + SQUARES_Y);
        double squaresX = Memory.getDouble(state + SQUARES_X);
        double products = Memory.getDouble(state + PRODUCTS);
        double spread = Math.sqrt(squaresY * squaresX);
        context.isNull = switch (statistic) {
            case COVAR_POP, REGR_SXX, REGR_SYY, REGR_SXY -> false;
            case COVAR_SAMP -> count == 1;
            case CORR -> count == 1 || spread == 0;
            case REGR_SLOPE, REGR_INTERCEPT, REGR_R2 -> squaresX == 0;
        };
        return switch (statistic) {
            case COVAR_POP -> products / count;
            case COVAR_SAMP -> products / (count - 1);
            case CORR -> products / spread;
            case REGR_SXX -> squaresX;
            case REGR_SYY -> squaresY;
            case REGR_SXY -> products;
            case REGR_SLOPE -> products / squaresX;
            case REGR_INTERCEPT ->
                Memory.getDouble(state + MEAN_Y) - products / squaresX * Memory.getDouble(state + MEAN_X);
            case REGR_R2 -> squaresY == 0 ? 1 : (products / spread) * (products / spread);
        };
    }

    private static double add(long address, double amount) {
        double sum = Memory.getDouble(address) + amount;
        Memory.putDouble(address, sum);
        return sum;
    }

    @Override
    public boolean isFlat() {
        return true;
    }
}
