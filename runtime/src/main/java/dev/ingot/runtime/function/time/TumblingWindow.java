package dev.ingot.runtime.function.time;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.function.Binding;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.type.DataType;
import java.util.List;
import java.util.Optional;

/// Windows of time that follow each other without gap or overlap, in microseconds.
///
/// @param offset how far after the epoch one of them starts
public record TumblingWindow(long size, long offset) {
    private static final String START = "window_start";

    /// The windows whose start a function gives, if it is one from [#bindStart].
    public static Optional<TumblingWindow> startedBy(ScalarFunction function) {
        return function.method().getDeclaringClass() == TumblingWindow.class
                        && function.name().startsWith(START)
                        && function.arguments().getLast()
                                instanceof ScalarFunction.Argument.Constant(TumblingWindow window)
                ? Optional.of(window)
                : Optional.empty();
    }

    /// From a timestamp to the start of its window. The name tells calls for different windows apart.
    public ScalarFunction bindStart(DataType timestamp) {
        return new Binding(START + "_" + size + "_" + offset, List.of(timestamp), timestamp)
                .canFail()
                .to(TumblingWindow.class, "start", this);
    }

    /// From the start of a window to its end.
    public ScalarFunction bindEnd(DataType timestamp) {
        return new Binding("window_end_" + size, List.of(timestamp), timestamp)
                .canFail()
                .to(TumblingWindow.class, "end", this);
    }

    public static long start(long time, TumblingWindow window) {
        long elapsed = Math.floorMod(time, window.size) - window.offset;
        return shift(time, -(elapsed < 0 ? elapsed + window.size : elapsed));
    }

    public static long end(long start, TumblingWindow window) {
        return shift(start, window.size);
    }

    private static long shift(long time, long micros) {
        try {
            return Math.addExact(time, micros);
        } catch (ArithmeticException _) {
            throw new QueryException(SqlState.OUT_OF_RANGE, "a window reaches beyond the range of timestamps");
        }
    }
}
