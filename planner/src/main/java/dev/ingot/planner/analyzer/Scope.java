package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedColumn;
import dev.ingot.runtime.error.StatedLimit;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// The columns that a name can refer to at one place in a query.
final class Scope {
    /// Searching a list is the faster until a scope is both wide and much used.
    private static final int SEARCHES_BEFORE_INDEXING = 32;

    /// @param table the name or alias that may qualify it
    /// @param qualifiedOnly whether it is a column of USING that only `table.name` and `table.*` still reach
    record Field(@Nullable String table, String name, Attribute attribute, boolean qualifiedOnly) {
        Field(String name, Attribute attribute) {
            this(null, name, attribute, false);
        }

        Field hidden() {
            return new Field(table, name, attribute, true);
        }

        String qualifiedName() {
            return table == null ? name : table + "." + name;
        }
    }

    private final List<Field> fields;
    private final NameMatching names;
    private @Nullable Map<String, List<Field>> index;
    private int searches;

    Scope(List<Field> fields, NameMatching names) {
        StatedLimit.COLUMNS.check(fields.size());
        this.fields = fields;
        this.names = names;
    }

    List<Field> fields() {
        return fields;
    }

    /// What `*` stands for after this qualifier, which may be empty.
    List<Field> reachedBy(List<String> qualifier) {
        return Lists.filter(fields, field -> reaches(qualifier, field));
    }

    /// @throws QueryException if the name fits two different columns
    @Nullable
    Field find(UnresolvedColumn column) {
        String name = column.name();
        Field found = null;
        for (Field field : candidates(name)) {
            if (names.same(field.name(), name) && reaches(column.qualifier(), field)) {
                if (found != null && !found.attribute().equals(field.attribute())) {
                    throw AnalysisErrors.ambiguousColumn(column, found, field);
                }
                found = field;
            }
        }
        return found;
    }

    private boolean reaches(List<String> qualifier, Field field) {
        if (qualifier.isEmpty()) {
            return !field.qualifiedOnly();
        }
        return field.table() != null
                && names.same(field.table(), qualifier.getLast())
                && Databases.isDefault(qualifier.subList(0, qualifier.size() - 1));
    }

    /// Fields, in order, among which are all those with this name.
    List<Field> candidates(String name) {
        if (index == null) {
            if (++searches <= SEARCHES_BEFORE_INDEXING) {
                return fields;
            }
            index = fields.stream().collect(Collectors.groupingBy(field -> names.key(field.name())));
        }
        return index.getOrDefault(names.key(name), List.of());
    }
}
