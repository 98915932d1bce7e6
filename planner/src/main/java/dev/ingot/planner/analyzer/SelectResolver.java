package dev.ingot.planner.analyzer;

import dev.ingot.planner.analyzer.Scope.Field;
import dev.ingot.planner.expr.And;
import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.expr.SortOrder;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.GroupBy;
import dev.ingot.planner.unresolved.UnresolvedColumn;
import dev.ingot.planner.unresolved.UnresolvedSelect;
import dev.ingot.runtime.error.QueryException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Resolves the clauses of one SELECT. A name is looked for in this order, and last in the queries around it:
///
/// | Clause | First | Then |
/// | --- | --- | --- |
/// | select list | the input | aliases to its left |
/// | GROUP BY | the input | aliases |
/// | HAVING | grouping columns | aliases, then the input |
/// | QUALIFY | the input | aliases |
/// | ORDER BY | the select list | the input |
///
/// Inside an aggregate it is always the input.
final class SelectResolver {
    private final UnresolvedSelect select;
    private final Resolved input;
    private final Environment environment;
    private final List<Assignment> items = new ArrayList<>();
    private final List<Field> fields = new ArrayList<>();
    private final ResolutionLog log = new ResolutionLog();

    SelectResolver(UnresolvedSelect select, Resolved input) {
        this.select = select;
        this.input = input;
        this.environment = input.environment();
    }

    QueryBlock resolve() {
        resolveItems();
        Scope selected = new Scope(fields, environment.names());
        GroupBy groupBy = select.groupBy();
        QueryBlock.Grouping grouping =
                groupBy == null ? null : new GroupByResolver(groupBy, items, firstOfEachName(), input).resolve();
        if (groupBy != null && !groupBy.sets().isEmpty()) {
            Plans.expressions(select).forEach(log::recordConstants);
        }
        Expr having = select.having();
        if (having != null && grouping == null) {
            grouping = GlobalAggregates.ONE_GROUP;
        }
        return new QueryBlock(
                input,
                items,
                fields,
                select.distinct(),
                grouping,
                having == null || grouping == null ? Literal.TRUE : having(having, grouping, selected),
                qualify(selected),
                orderBy(selected),
                log,
                select.span());
    }

    private void resolveItems() {
        // Grouping sets give keys attributes of their own, so no column of the input gets past them.
        boolean passesColumns =
                select.groupBy() == null || select.groupBy().sets().isEmpty();
        List<Field> aliases = new ArrayList<>();
        Map<Field, Attribute> firstTargets = new HashMap<>();
        Set<Attribute> unselected = new HashSet<>(input.output());
        for (UnresolvedSelect.Item item : select.items()) {

            ExpressionResolver resolver =
                    resolver(Clause.SELECT, input.scope(), new Scope(aliases, environment.names()));
            Expr value = resolver.resolve(item.value());
            String name = item.alias() == null ? new ColumnNames(resolver, aliases).of(item.value()) : item.alias();
            Attribute target = passesColumns
                            && value instanceof Attribute column
                            && column.name().equals(name)
                            && unselected.remove(column)
                    ? column
                    : environment.fresh(name, value.type());

            items.add(new Assignment(target, value));
            // A column that is selected twice is still one column, and so its name is not ambiguous.
            Attribute named = value instanceof Attribute column
                    ? firstTargets.computeIfAbsent(new Field(name.toLowerCase(Locale.ROOT), column), _ -> target)
                    : target;
            fields.add(new Field(name, named));
            // A struct's field goes by its own name, as if that were its alias.
            if (item.alias() != null || (item.value() instanceof UnresolvedColumn && !(value instanceof Attribute))) {
                aliases.add(fields.getLast());
            }
        }
    }

    private @Nullable Expr qualify(Scope selected) {
        Expr condition = select.qualify();
        return condition == null
                ? null
                : resolver(Clause.QUALIFY, input.scope(), selected).condition(condition, select.span());
    }

    private Expr having(Expr condition, QueryBlock.Grouping grouping, Scope selected) {
        Set<Expr> keys = new HashSet<>(grouping.keys());
        Scope grouped = new Scope(
                Lists.filter(input.scope().fields(), field -> keys.contains(field.attribute())), environment.names());
        Expr keysFirst = shadowsComputedKey(grouping) ? withKeysResolved(condition, keys) : condition;
        return resolver(Clause.HAVING, grouped, selected, input.scope()).condition(keysFirst, select.span());
    }

    /// As in `SELECT a + 1 AS a ... GROUP BY a + 1`, where HAVING reads `a` as the alias but `a + 1` as the key.
    private boolean shadowsComputedKey(QueryBlock.Grouping grouping) {
        Set<Attribute> read = new And(Lists.filter(grouping.keys(), key -> !(key instanceof Attribute))).references();
        return Lists.any(
                Lists.filter(input.scope().fields(), column -> read.contains(column.attribute())),
                column -> Lists.any(fields, item -> environment.names().same(item.name(), column.name())));
    }

    private Expr withKeysResolved(Expr condition, Set<Expr> keys) {
        ExpressionResolver rows = new ExpressionResolver(environment, List.of(input.scope()), Clause.GROUP_BY);
        return condition.transformDown(part -> {
            try {
                Expr resolved = rows.resolve(part);
                return keys.contains(resolved) ? resolved : part;
            } catch (QueryException _) {
                return part; // it reads an alias or an aggregate, and so is no key
            }
        });
    }

    private List<SortOrder> orderBy(Scope selected) {
        List<SortOrder> orders = select.orderBy();
        if (orders.size() == 1 && GroupByResolver.isAll(orders.getFirst().key(), List.of(selected, input.scope()))) {
            return Lists.map(items, item -> orders.getFirst().map(_ -> item.target()));
        }
        if (orders.isEmpty()) {
            return orders;
        }
        ExpressionResolver resolver = resolver(Clause.ORDER_BY, unambiguousFields(), input.scope(), selected);
        return Lists.map(
                orders,
                order -> order.map(key -> GroupByResolver.itemAt(key, items, Clause.ORDER_BY, select.span())
                        .<Expr>map(Assignment::target)
                        .or(() -> groupingKeyNamed(key, selected))
                        .orElseGet(() -> resolver.resolve(key))));
    }

    /// A computed key of grouping sets is a column that is named after its expression, such as `(a + 1)`.
    private Optional<Expr> groupingKeyNamed(Expr name, Scope selected) {
        GroupBy groupBy = select.groupBy();
        if (groupBy == null
                || groupBy.sets().isEmpty()
                || !(name instanceof UnresolvedColumn column)
                || column.parts().size() > 1
                || OuterScope.findIn(List.of(unambiguousFields(), input.scope(), selected), column) != null) {
            return Optional.empty();
        }
        ExpressionResolver resolver = resolver(Clause.GROUP_BY, input.scope(), firstOfEachName());
        for (Expr key : groupBy.keys()) {
            Expr resolved = resolver.resolve(key);
            if (!(key instanceof Literal)
                    && environment.names().same(new ColumnNames(resolver, List.of()).of(key), column.name())) {
                return Optional.of(resolved);
            }
        }
        return Optional.empty();
    }

    private Scope firstOfEachName() {
        Set<String> taken = new HashSet<>();
        return new Scope(
                Lists.filter(fields, field -> taken.add(environment.names().key(field.name()))), environment.names());
    }

    /// A name that two items have is left to the input.
    private Scope unambiguousFields() {
        NameMatching names = environment.names();
        Map<String, Attribute> firstByName = new HashMap<>();
        Set<String> ambiguous = new HashSet<>();
        for (Field field : fields) {
            String name = names.key(field.name());
            if (!firstByName.computeIfAbsent(name, _ -> field.attribute()).equals(field.attribute())) {
                ambiguous.add(name);
            }
        }
        return new Scope(
                ambiguous.isEmpty()
                        ? fields
                        : Lists.filter(fields, field -> !ambiguous.contains(names.key(field.name()))),
                names);
    }

    private ExpressionResolver resolver(Clause clause, Scope... scopes) {
        return new ExpressionResolver(environment, List.of(scopes), clause, input.scope(), log);
    }
}
