package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.SortOrder;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import java.util.ArrayList;
import java.util.List;

/// Spells the calls of aggregates whose names Spark does not write as they were given.
final class AggregateNames {
    private AggregateNames() {}

    /// @param parts the call's children, spelled
    static String spell(UnresolvedFunction call, List<String> parts) {
        List<String> arguments =
                new ArrayList<>(parts.subList(0, call.arguments().size()));
        List<String> keys = parts.subList(
                arguments.size(), arguments.size() + call.withinGroup().size());
        String name = call.name();
        String suffix = "";
        switch (name) {
            case "first", "first_value", "last", "last_value", "any_value", "approx_count_distinct" ->
                arguments.subList(1, arguments.size()).clear();
            case "percentile" -> fillIn(arguments, 3, "1");
            case "approx_percentile", "percentile_approx" -> fillIn(arguments, 3, "10000");
            case "collect_list", "array_agg", "collect_set" -> {
                name = name.equals("array_agg") ? "collect_list" : name;
                suffix = call.respectsNulls() ? " RESPECT NULLS" : "";
            }
            case "percentile_cont", "percentile_disc" ->
                suffix = within(keys.getFirst() + (call.withinGroup().getFirst().ascending() ? "" : " DESC"));
            case "listagg", "string_agg" -> {
                fillIn(arguments, 2, "NULL");
                suffix = keys.isEmpty()
                        ? ""
                        : within(String.join(", ", Lists.zip(keys, call.withinGroup(), AggregateNames::sortKey)));
            }
            case "mode" -> {
                // Spark names the direction in which it searches, which is the opposite of the one that is written.
                if (!keys.isEmpty()) {
                    suffix = within(
                            keys.getFirst() + (call.withinGroup().getFirst().ascending() ? " DESC" : ""));
                } else if (arguments.size() == 2 && arguments.removeLast().equals("true")) {
                    suffix = within(arguments.removeLast() + " DESC");
                }
            }
            default -> {}
        }
        return name + (call.distinct() ? "(DISTINCT " : "(") + String.join(", ", arguments) + ")" + suffix
                + (call.filter() == null ? "" : " FILTER (WHERE " + parts.getLast() + ")");
    }

    private static void fillIn(List<String> arguments, int count, String last) {
        if (arguments.size() < count) {
            arguments.add(last);
        }
    }

    private static String within(String keys) {
        return " WITHIN GROUP (ORDER BY " + keys + ")";
    }

    static String sortKey(String key, SortOrder order) {
        return key + (order.ascending() ? " ASC" : " DESC") + (order.nullsFirst() ? " NULLS FIRST" : " NULLS LAST");
    }
}
