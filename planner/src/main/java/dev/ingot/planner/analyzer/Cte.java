package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Shared;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.SubqueryAlias;
import dev.ingot.planner.unresolved.UnresolvedSelect;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A query that WITH has named.
///
/// @param environment what its query sees, the CTEs before it included
/// @param correlated whether it reads columns of an outer query
record Cte(SubqueryAlias definition, Environment environment, int id, Plan plan, boolean correlated) {
    static Cte analyze(SubqueryAlias definition, Environment environment) {
        int referencesBefore = environment.outerReferenceCount();
        Plan plan = analyzeQuery(definition, environment);
        int id = environment.analysis().context().ids().nextId();
        return new Cte(definition, environment, id, plan, environment.outerReferenceCount() > referencesBefore);
    }

    private static Plan analyzeQuery(SubqueryAlias definition, Environment environment) {
        return environment.analyze(
                definition.columns().isEmpty()
                        ? definition.input()
                        : UnresolvedSelect.all(definition, definition.span()));
    }

    String name() {
        return definition.alias();
    }

    @Nullable
    Cte previous() {
        return environment.ctes();
    }

    /// One use of it. A correlated query has other rows for each outer row, so each use gets a copy of its own.
    Plan use() {
        if (correlated) {
            return analyzeQuery(definition, environment);
        }
        List<Attribute> output = Lists.map(plan.output(), column -> environment.fresh(column.name(), column.type()));
        return new Shared(id, plan, IntStream.range(0, output.size()).boxed().toList(), output);
    }
}
