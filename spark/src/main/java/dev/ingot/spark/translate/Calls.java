package dev.ingot.spark.translate;

import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.AggregateFunction;
import dev.ingot.planner.expr.AttributeIds;
import dev.ingot.planner.expr.Expr;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/// The calls of one aggregate or one frame. Equal ones are made once, as `sum(x)` and `avg(x)` ask for.
final class Calls {
    private final AttributeIds ids;
    private final List<AggregateCall> calls = new ArrayList<>();

    Calls(AttributeIds ids) {
        this.ids = ids;
    }

    List<AggregateCall> all() {
        return List.copyOf(calls);
    }

    /// The result of a call over the rows that pass `filter`.
    Expr of(AggregateFunction function, List<Expr> arguments, Expr filter, DataType type) {
        AggregateCall call = new AggregateCall(
                ids.fresh(function.name().toLowerCase(Locale.ROOT), type), function, arguments, false, filter);
        for (AggregateCall earlier : calls) {
            if (earlier.target().type().equals(type) && earlier.equals(call.withTarget(earlier.target()))) {
                return earlier.target();
            }
        }
        calls.add(call);
        return call.target();
    }

    Expr count(List<Expr> arguments, Expr filter) {
        return of(AggregateFunction.COUNT, arguments, filter, Primitive.BIGINT);
    }

    /// A call whose result has the type of its one argument.
    Expr fold(AggregateFunction function, Expr value, Expr filter) {
        return of(function, List.of(value), filter, value.type());
    }
}
