package dev.ingot.planner.optimizer.operator;

import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.tree.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/// The keys or calls of an aggregate without those that repeat an earlier one.
///
/// @param aliases for each that is left out, the column that has its value
record Repeats<T>(List<T> firsts, List<Assignment> aliases) {
    /// A key that passes its column through is the one to stay, since no projection may define that column anew.
    static Repeats<Assignment> ofKeys(List<Assignment> keys) {
        Map<Object, Attribute> passedThrough = new HashMap<>();
        Lists.filter(keys, Assignment::isIdentity).forEach(key -> passedThrough.put(key.value(), key.target()));
        return of(keys, Assignment::target, key -> key.value().isDeterministic() ? key.value() : key, passedThrough);
    }

    static Repeats<AggregateCall> ofCalls(List<AggregateCall> calls) {
        return of(
                calls,
                AggregateCall::target,
                call -> call.isDeterministic()
                        ? List.of(
                                call.function(),
                                call.arguments(),
                                call.distinct(),
                                call.filter(),
                                call.target().type())
                        : call,
                new HashMap<>());
    }

    private static <T> Repeats<T> of(
            List<T> items, Function<T, Attribute> target, Function<T, Object> meaning, Map<Object, Attribute> seen) {
        List<T> firsts = new ArrayList<>();
        List<Assignment> aliases = new ArrayList<>();
        for (T item : items) {
            Attribute earlier = seen.putIfAbsent(meaning.apply(item), target.apply(item));
            if (earlier == null || earlier.equals(target.apply(item))) {
                firsts.add(item);
            } else {
                aliases.add(new Assignment(target.apply(item), earlier));
            }
        }
        return new Repeats<>(firsts, aliases);
    }
}
