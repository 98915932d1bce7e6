package dev.ingot.planner.parser;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedColumn;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.function.time.TimeSteps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Rewrites the calls whose arguments are not all plain values: a unit of time is a bare word, and two functions leave
/// out their first argument.
final class CallForms {
    private CallForms() {}

    static UnresolvedFunction rewrite(UnresolvedFunction call) {
        return switch (call.name() + "/" + call.arguments().size()) {
            case "timestampadd/3", "dateadd/3", "date_add/3" -> withUnit("timestampadd", call);
            case "timestampdiff/3", "timediff/3", "datediff/3", "date_diff/3" -> withUnit("timestampdiff", call);
            case "unix_timestamp/0" -> withFirst("current_timestamp", call);
            case "convert_timezone/2" -> withFirst("current_timezone", call);
            default -> call;
        };
    }

    private static UnresolvedFunction withUnit(String name, UnresolvedFunction call) {
        List<Expr> arguments = new ArrayList<>(call.arguments());
        if (!(arguments.getFirst() instanceof UnresolvedColumn unit)
                || unit.parts().size() > 1
                || TimeSteps.Unit.named(unit.name()).isEmpty()) {
            throw Errors.invalidArgument("the first argument of " + call.name() + " must be a unit, without quotes")
                    .withHint("the units are " + Arrays.toString(TimeSteps.Unit.values()))
                    .at(call.span());
        }
        arguments.set(0, LiteralBuilder.string(unit.name()));
        return new UnresolvedFunction(name, arguments, call.distinct(), call.filter(), call.span());
    }

    private static UnresolvedFunction withFirst(String function, UnresolvedFunction call) {
        List<Expr> first = List.of(new UnresolvedFunction(function, List.of(), call.span()));
        return new UnresolvedFunction(
                call.name(), Lists.concat(first, call.arguments()), call.distinct(), call.filter(), call.span());
    }
}
