package dev.ingot.planner.print;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.Frame;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.WindowCall;
import dev.ingot.planner.expr.WindowSpec;
import dev.ingot.planner.tree.Lists;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;

/// Writes a window, as in `partition=[region] order=[day] total=sum(amount) over (first, peers)`.
public record WindowPrinter(ExprPrinter exprs) {
    public String print(WindowSpec spec, List<WindowCall> calls) {
        return "partition=[" + exprs.list(spec.partition()) + "] order=" + Lists.map(spec.order(), exprs::print) + " "
                + String.join(" ", Lists.map(calls, this::print));
    }

    private String print(WindowCall call) {
        return switch (call) {
            case WindowCall.Ranking(Attribute target, WindowCall.Rank function, int buckets) ->
                exprs.print(target) + "=" + function.name().toLowerCase(Locale.ROOT)
                        + (function == WindowCall.Rank.NTILE ? "(" + buckets + ")" : "()");
            case WindowCall.Pick pick ->
                exprs.print(pick.target()) + "=pick(" + exprs.print(pick.value()) + ", " + pick.position()
                        + (Exprs.isNull(pick.otherwise()) ? "" : ", " + exprs.print(pick.otherwise())) + ")"
                        + (pick.candidates().equals(Literal.TRUE)
                                ? ""
                                : " FILTER (" + exprs.print(pick.candidates()) + ")")
                        + print(pick.frame());
            case WindowCall.Fold fold -> exprs.print(fold.call()) + print(fold.frame());
        };
    }

    private String print(Frame frame) {
        return " over (" + print(frame.start()) + ", " + print(frame.end()) + ")";
    }

    private String print(Frame.Edge edge) {
        return switch (edge) {
            case Frame.Rows(long offset) when Math.abs(offset) == Frame.UNBOUNDED -> offset < 0 ? "first" : "last";
            case Frame.Rows(long offset) -> "row" + signed(BigInteger.valueOf(offset));
            case Frame.Peers _ -> "peers";
            case Frame.Value(Expr base, BigInteger delta) -> exprs.print(base) + signed(delta);
        };
    }

    private static String signed(BigInteger offset) {
        return offset.signum() == 0 ? "" : (offset.signum() > 0 ? " + " : " - ") + offset.abs();
    }
}
