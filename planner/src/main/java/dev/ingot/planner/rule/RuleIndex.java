package dev.ingot.planner.rule;

import dev.ingot.planner.tree.Lists;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// The rules of one walk, looked up by the class of a node so that no rule is asked about a node that it cannot match.
final class RuleIndex {
    private final List<Rewrite> rules;
    private final List<Rewrite> exprRules;
    private final Map<Class<?>, List<Rewrite>> byNodeClass = new ConcurrentHashMap<>();

    RuleIndex(List<Rewrite> rules) {
        this.rules = List.copyOf(rules);
        this.exprRules = List.copyOf(Lists.filter(rules, ExprRule.class::isInstance));
    }

    List<Rewrite> rules() {
        return rules;
    }

    List<Rewrite> exprRules() {
        return exprRules;
    }

    List<Rewrite> rulesAfter(Rewrite rule) {
        return rules.subList(rules.indexOf(rule) + 1, rules.size());
    }

    /// The rules that accept `node`, in the order of their batch.
    List<Rewrite> rulesFor(Object node) {
        List<Rewrite> known = byNodeClass.get(node.getClass());
        if (known == null) {
            known = rules.stream()
                    .filter(rule -> nodeClass(rule).isInstance(node))
                    .toList();
            byNodeClass.put(node.getClass(), known);
        }
        return known;
    }

    /// The `Filter` of `implements Rule<Filter>`.
    private static Class<?> nodeClass(Rewrite rule) {
        for (Type implemented : rule.getClass().getGenericInterfaces()) {
            if (implemented instanceof ParameterizedType type
                    && (type.getRawType().equals(Rule.class)
                            || type.getRawType().equals(ExprRule.class))) {
                return (Class<?>) type.getActualTypeArguments()[0];
            }
        }
        throw new IllegalArgumentException(rule.name() + " must implement Rule or ExprRule directly");
    }
}
