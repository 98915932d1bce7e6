package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedColumn;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The columns around a subquery, and which of them it has read.
final class OuterScope {
    private final List<Scope> scopes;
    private final @Nullable OuterScope parent;
    private final List<Attribute> references = new ArrayList<>();
    private final List<String> namesRead = new ArrayList<>();

    OuterScope(List<Scope> scopes, @Nullable OuterScope parent) {
        this.scopes = scopes;
        this.parent = parent;
    }

    @Nullable
    Attribute find(UnresolvedColumn column) {
        Attribute found = findIn(scopes, column);
        if (found == null && parent != null) {
            found = parent.find(column);
        }
        if (found != null) {
            references.add(found);
            namesRead.add(column.name());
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

    List<Scope> allScopes() {
        return parent == null ? scopes : Lists.concat(scopes, parent.allScopes());
    }

    List<Attribute> references() {
        return references;
    }

    List<String> namesRead() {
        return namesRead;
    }

    int referenceCount() {
        return references.size() + (parent == null ? 0 : parent.referenceCount());
    }
}
