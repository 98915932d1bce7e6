package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedPlan;
import java.util.List;
import java.util.function.Function;

/// A finished subtree, which rules no longer enter, with the names that it offers to the operator above.
///
/// @param hint how the nearest join above should treat it
record Resolved(Plan plan, Scope scope, StrategyHint hint, Environment environment) implements UnresolvedPlan {
    /// A plan whose columns go by their attributes' names.
    static Resolved of(Plan plan, Environment environment) {
        List<Scope.Field> fields = Lists.map(plan.output(), column -> new Scope.Field(column.name(), column));
        return new Resolved(plan, new Scope(fields, environment.names()), StrategyHint.NONE, environment);
    }

    /// As the query around it sees it.
    Resolved in(Environment around) {
        return new Resolved(plan, scope, hint, around);
    }

    /// With its columns after the name of a table.
    Resolved named(String table) {
        return withFields(
                Lists.map(scope.fields(), field -> new Scope.Field(table, field.name(), field.attribute(), false)));
    }

    Resolved withPlan(Plan newPlan) {
        return new Resolved(newPlan, scope, hint, environment);
    }

    Resolved withFields(List<Scope.Field> fields) {
        return new Resolved(plan, new Scope(fields, environment.names()), hint, environment);
    }

    @Override
    public List<Attribute> output() {
        return plan.output();
    }

    @Override
    public List<Plan> innerPlans() {
        return List.of(plan);
    }

    @Override
    public String describe(Function<Expr, String> printer) {
        return "Resolved";
    }
}
