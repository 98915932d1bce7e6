package dev.ingot.engine;

import dev.ingot.planner.analyzer.FunctionCatalog;
import dev.ingot.planner.catalog.Routine;
import dev.ingot.planner.rule.Rewrite;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// The functions and optimizer rules that the host has given a session. Immutable, so a statement keeps those that it
/// started with.
record Extensions(Map<String, Routine> routines, List<Rewrite> rules) {
    static final Extensions NONE = new Extensions(Map.of(), List.of());

    private static final SqlState ALREADY_EXISTS = new SqlState("42723");

    Extensions with(String name, Routine routine) {
        String key = Namespace.key(name);
        if (FunctionCatalog.names().contains(key)) {
            throw new QueryException(ALREADY_EXISTS, "\"" + name + "\" is a built-in function");
        }
        Map<String, Routine> more = new HashMap<>(routines);
        more.put(key, routine);
        return new Extensions(Map.copyOf(more), rules);
    }

    Extensions with(Rewrite rule) {
        return new Extensions(routines, Lists.concat(rules, List.of(rule)));
    }
}
