package dev.ingot.planner.rule;

import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// The nodes of one query on which a list of rules has reached its fixed point. Rules are local, so that lasts: a
/// rewrite, or a later batch of the same rules, costs only the nodes that are new.
final class Settled {
    private final Map<List<Rewrite>, Set<Object>> byRules = new HashMap<>();

    Set<Object> under(List<Rewrite> rules) {
        return byRules.computeIfAbsent(rules, _ -> Collections.newSetFromMap(new IdentityHashMap<>()));
    }
}
