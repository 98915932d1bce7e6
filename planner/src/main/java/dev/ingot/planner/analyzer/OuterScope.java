package dev.ingot.planner.analyzer;

import dev.ingot.planner.catalog.Catalog;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedColumn;
import dev.ingot.planner.unresolved.UnresolvedFunction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// The columns around a subquery, and which of them it has read.
final class OuterScope {
    private final List<Scope> scopes;
    private final @Nullable OuterScope parent;
    private final List<Attribute> references = new ArrayList<>();
    private final List<String> namesRead = new ArrayList<>();

    private final ExpressionResolver around;
    private final Map<Attribute, Expr> aggregates = new LinkedHashMap<>();

    /// @param around the resolver of the clause that has the subquery
    OuterScope(ExpressionResolver around) {
        this.around = around;
        this.scopes = around.scopes();
        this.parent = around.environment().outer();
    }

    /// What `*` stands for after this qualifier, in the nearest scope that has such a table.
    List<Scope.Field> readAll(List<String> qualifier) {
        List<Scope.Field> fields = List.of();
        for (Scope scope : scopes) {
            fields = fields.isEmpty() ? scope.reachedBy(qualifier) : fields;
        }
        if (fields.isEmpty() && parent != null) {
            fields = parent.readAll(qualifier);
        }
        fields.forEach(field -> read(field.attribute(), field.name()));
        return fields;
    }

    /// Resolves an aggregate of nothing but outer columns, which by SQL's rules belongs to the outer query.
    Attribute aggregate(UnresolvedFunction call) {
        Expr resolved = around.resolve(call);
        Attribute column = around.environment().fresh(call.name(), resolved.type());
        aggregates.put(column, resolved);
        read(column, call.name());
        return column;
    }

    /// The finished subquery, with any aggregates that it has left to the outer query.
    Expr withAggregates(Expr subquery) {
        return aggregates.isEmpty()
                ? subquery
                : new OuterAggregates(subquery, List.copyOf(aggregates.keySet()), List.copyOf(aggregates.values()));
    }

    private void read(Attribute column, String name) {
        references.add(column);
        namesRead.add(name);
    }

    @Nullable
    Attribute find(UnresolvedColumn column) {
        Attribute found = findIn(scopes, column);
        if (found == null && parent != null) {
            found = parent.find(column);
        }
        if (found != null) {
            read(found, column.name());
        }
        return found;
    }

    /// The column in the first scope that has it.
    static @Nullable Attribute findIn(List<Scope> scopes, UnresolvedColumn column) {
        for (Scope scope : scopes) {
            Scope.Field field = scope.find(column);
            if (field != null) {
                return field.attribute();
            }
        }
        return null;
    }

    /// What Spark calls an outer column in the name of an expression, if this is one.
    Optional<String> spell(Expr column, String name) {
        Catalog catalog = around.environment().analysis().catalog();
        return Lists.flatMap(allScopes(), Scope::fields).stream()
                .filter(field -> field.attribute().equals(column))
                .findFirst()
                .map(field -> field.table() == null
                        ? name
                        : (catalog.isInDatabase(field.table()) ? Databases.FULL_NAME + "." : "") + field.table() + "."
                                + name)
                .map(qualified -> "outer(" + qualified + ")");
    }

    List<Scope> allScopes() {
        return parent == null ? scopes : Lists.concat(scopes, parent.allScopes());
    }

    List<Attribute> references() {
        return references;
    }

    /// The names that the subquery has read, in Spark's order: those of each operator before those of its inputs.
    List<String> namesRead(Plan subquery) {
        List<Attribute> unread = new ArrayList<>(references);
        List<String> unlisted = new ArrayList<>(namesRead);
        List<String> names = new ArrayList<>();
        Plans.forEachOperator(
                subquery,
                operator -> Plans.expressions(operator)
                        .forEach(root -> root.forEach(node -> {
                            int index = node instanceof Attribute ? unread.indexOf(node) : -1;
                            if (index >= 0) {
                                unread.remove(index);
                                names.add(unlisted.remove(index));
                            }
                        })));
        return Lists.concat(names, unlisted);
    }

    int referenceCount() {
        return references.size() + (parent == null ? 0 : parent.referenceCount());
    }
}
