package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Substitution;
import dev.ingot.planner.plan.Shared;
import dev.ingot.planner.tree.Lists;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// A name that WITH has defined.
///
/// @param previous the one that was in reach before it
/// @param uses gives its rows under attributes of their own at each call
record Cte(String name, @Nullable Cte previous, Supplier<Resolved> uses) {
    /// Analyzes a query once for all its uses. A correlated one has other rows for each outer row, so each use gets a
    /// copy of its own.
    static Cte of(String name, Supplier<Resolved> analysis, Environment environment) {
        int referencesBefore = environment.outerReferenceCount();
        Resolved query = analysis.get();
        if (environment.outerReferenceCount() > referencesBefore) {
            Deque<Resolved> unused = new ArrayDeque<>(List.of(query));
            return new Cte(name, environment.ctes(), () -> unused.isEmpty() ? analysis.get() : unused.pop());
        }
        int id = environment.analysis().context().ids().nextId();
        return new Cte(name, environment.ctes(), () -> use(id, query));
    }

    private static Resolved use(int id, Resolved query) {
        List<Attribute> defined = query.output();
        List<Attribute> output = query.environment().analysis().context().ids().copies(defined);
        Substitution inUse = Substitution.of(defined, output);
        return query.withPlan(new Shared(id, query.plan(), Lists.indexes(output.size()), output))
                .withFields(Lists.map(
                        query.scope().fields(),
                        field -> new Scope.Field(field.name(), (Attribute) inUse.apply(field.attribute()))));
    }
}
