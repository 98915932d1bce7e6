package dev.ingot.planner.parameter;

import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedParameter;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The parameters of a statement: one for each `?`, or one for each name after a colon.
public final class Markers {
    public static final Markers NONE = new Markers(List.of());

    private static final SqlState MIXED = new SqlState("42613");
    private static final SqlState UNBOUND = new SqlState("42P02");
    private static final SqlState TOO_MANY_VALUES = new SqlState("07001");

    private final List<UnresolvedParameter> firstUses = new ArrayList<>();
    private final Map<Object, Integer> indexes = new HashMap<>();

    /// Numbers the markers of a statement, given in the order of its text.
    public Markers(List<UnresolvedParameter> markers) {
        for (UnresolvedParameter marker : markers) {
            if (marker.isNamed() != markers.getFirst().isNamed()) {
                throw new QueryException(MIXED, "a statement cannot have both named and positional parameters")
                        .at(marker.span());
            }
            if (indexes.putIfAbsent(key(marker), firstUses.size()) == null) {
                firstUses.add(marker);
            }
        }
    }

    public int count() {
        return firstUses.size();
    }

    /// The names in order of first use; none if the parameters are positional.
    public List<String> names() {
        return Lists.map(Lists.filter(firstUses, UnresolvedParameter::isNamed), UnresolvedParameter::name);
    }

    public int indexOf(UnresolvedParameter marker) {
        Integer index = indexes.get(key(marker));
        if (index == null) {
            throw unbound(marker);
        }
        return index;
    }

    /// Refuses any number of values but one for each parameter.
    public void checkCount(int values) {
        if (values < count()) {
            throw unbound(firstUses.get(values));
        }
        if (values > count()) {
            throw new QueryException(
                    TOO_MANY_VALUES,
                    "the statement has " + count() + " parameters, but was given " + values + " values");
        }
    }

    /// Puts named values in the order of the parameters. As in Spark, those that no marker names are ignored.
    public List<@Nullable Object> inOrder(Map<String, ? extends @Nullable Object> values) {
        List<@Nullable Object> ordered = new ArrayList<>();
        for (UnresolvedParameter marker : firstUses) {
            if (!marker.isNamed() || !values.containsKey(marker.name())) {
                throw unbound(marker);
            }
            ordered.add(values.get(marker.name()));
        }
        return ordered;
    }

    public static QueryException unbound(UnresolvedParameter marker) {
        return new QueryException(UNBOUND, "parameter " + marker.describe(List.of()) + " has no value")
                .at(marker.span());
    }

    private static Object key(UnresolvedParameter marker) {
        return marker.isNamed() ? marker.name() : marker.span();
    }
}
