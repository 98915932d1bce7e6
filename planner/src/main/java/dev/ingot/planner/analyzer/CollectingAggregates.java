package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.AggregateFunction;
import dev.ingot.planner.expr.Cast;
import dev.ingot.planner.expr.Coalesce;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.aggregate.Listing;
import dev.ingot.runtime.aggregate.Mode;
import dev.ingot.runtime.aggregate.Shortlist;
import dev.ingot.runtime.aggregate.Tally;
import dev.ingot.runtime.function.SqlFunction;
import dev.ingot.runtime.sort.SortKey;
import dev.ingot.runtime.type.Bytes;
import dev.ingot.runtime.type.DataType;
import dev.ingot.runtime.type.NestedType;
import dev.ingot.runtime.type.Primitive;
import java.util.List;
import java.util.Objects;

/// Resolves the aggregates that gather a group's values.
@SqlFunction(
        value = "collect_list array_agg(T) [RESPECT NULLS] -> ARRAY<T>",
        doc = "The values, in the order of their rows.")
@SqlFunction(value = "collect_set(T) [RESPECT NULLS] -> ARRAY<T>", doc = "The different values.")
@SqlFunction(
        value = "listagg string_agg(STRING [, delimiter]) [WITHIN GROUP (ORDER BY keys)] -> STRING",
        doc = "The values joined into one string, or into one BINARY.")
@SqlFunction(value = "mode(T [, deterministic]) -> T", doc = "The most frequent value; of several, the first in order.")
@SqlFunction("mode() WITHIN GROUP (ORDER BY T) -> T")
@SqlFunction("min_by max_by(T, key, k) -> ARRAY<T>")
final class CollectingAggregates {
    static final List<String> NAMES =
            List.of("collect_list", "array_agg", "collect_set", "listagg", "string_agg", "mode");

    private static final Literal NO_KEY = Exprs.bigint(0);
    private static final int MOST_EXTREMES = 100_000;

    private CollectingAggregates() {}

    static Expr resolve(WrittenAggregate call) {
        return switch (call.name()) {
            case "collect_list", "array_agg" -> collect(call, call.only(), false);
            case "collect_set" -> collect(call, call.orderable(call.only()), true);
            case "mode" -> mode(call);
            default -> join(call);
        };
    }

    /// `min_by` or `max_by` of several rows.
    static Expr extremes(WrittenAggregate call, boolean least) {
        int limit = (Integer) call.value(2, Primitive.INT);
        if (limit < 1 || limit > MOST_EXTREMES) {
            throw call.mismatch("gives 1 to " + MOST_EXTREMES + " values, not " + limit);
        }
        Expr key = call.orderable(call.argument(1));
        Shortlist list = new Shortlist(call.argument(0).type(), key.type(), least, limit);
        return call.of(list, List.of(call.argument(0), key), list.finisher());
    }

    private static Expr collect(WrittenAggregate call, Expr given, boolean isSet) {
        boolean keepsNulls = call.written().respectsNulls();
        Expr value = keepsNulls ? call.scalar("struct", List.of(given)) : given;
        Listing listing = isSet ? Listing.ofSet(value.type()) : Listing.ofSequence(value.type());
        Expr array = call.of(
                listing.bag(),
                isSet ? AggregateFunction.Stateful.Input.SET : AggregateFunction.Stateful.Input.SEQUENCE,
                List.of(value, NO_KEY),
                listing.toArray(keepsNulls),
                isSet ? new Tally(value.type()).toArray(keepsNulls) : null);
        return new Coalesce(List.of(array, new Literal(List.of(), array.type())));
    }

    private static Expr join(WrittenAggregate call) {
        call.expectArguments(1, 2);
        Expr given = call.argument(0);
        DataType type = given.type() == Primitive.BINARY ? Primitive.BINARY : Primitive.STRING;
        Expr value = call.cast(given, type);
        if (type == Primitive.BINARY && call.arguments().getLast().type() == Primitive.STRING) {
            throw call.mismatch("needs a BINARY delimiter for BINARY values");
        }
        Object written = call.arguments().size() == 2 ? call.constant(1, type).value() : null;
        Bytes delimiter = Bytes.of(Objects.requireNonNullElse(written, ""));
        if (call.order().isEmpty()) {
            Listing listing = Listing.ofSequence(type);
            return call.of(
                    listing.bag(),
                    AggregateFunction.Stateful.Input.SEQUENCE,
                    List.of(value, NO_KEY),
                    listing.toText(delimiter));
        }
        List<Expr> keys = Lists.map(call.order(), order -> call.orderable(order.key()));
        if (call.distinct() && !Lists.all(keys, key -> isDeterminedBy(key, given))) {
            throw call.badOrder("with DISTINCT can only be ordered by its value");
        }
        Listing listing = Listing.ofSorted(
                type,
                Lists.map(keys, Expr::type),
                Lists.zip(
                        Lists.indexes(keys.size()),
                        call.order(),
                        (field, order) -> new SortKey(field, order.ascending(), order.nullsFirst())));
        return call.of(listing.bag(), List.of(value, call.scalar("struct", keys)), listing.toText(delimiter));
    }

    /// Whether equal values have equal keys, so that keeping the keys adds no repeats.
    private static boolean isDeterminedBy(Expr key, Expr value) {
        DataType type = key.type();
        boolean hasOwnText = !type.isFloating() && type != Primitive.TIMESTAMP && !(type instanceof NestedType);
        return key.equals(value)
                || (hasOwnText
                        && value instanceof Cast cast
                        && cast.type() == Primitive.STRING
                        && cast.operand().equals(key));
    }

    private static Expr mode(WrittenAggregate call) {
        call.expectArguments(0, 2);
        if (call.distinct() || (!call.arguments().isEmpty() && !call.order().isEmpty())) {
            throw call.badOrder(
                    call.distinct() ? "takes no DISTINCT" : "takes an argument or WITHIN GROUP, but not both");
        }
        if (call.arguments().size() == 2) {
            call.checkFlag(1);
        }
        boolean ordered = call.arguments().isEmpty();
        Expr value = ordered ? call.orderable(call.onlyOrder().key()) : call.argument(0);
        Mode mode = Mode.of(value.type(), ordered && !call.onlyOrder().ascending());
        return call.firstElement(call.of(
                mode.bag(),
                AggregateFunction.Stateful.Input.COUNTED,
                List.of(value, NO_KEY),
                mode.finisher(value.type()),
                mode.tallyFinisher(value.type())));
    }
}
