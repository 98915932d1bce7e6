package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Values;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedInlineTable;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// Gives each column of VALUES the type that holds all its values. Strings are not converted to find one.
final class ResolveInlineTables extends AnalyzerRule implements Rule<PendingRelation> {
    @Override
    public Optional<Plan> rewrite(PendingRelation pending, PlannerContext context) {
        if (!(pending.relation() instanceof UnresolvedInlineTable table)) {
            return Optional.empty();
        }
        Environment environment = pending.environment();
        int width = table.rows().getFirst().size();
        if (Lists.any(table.rows(), row -> row.size() != width)) {
            throw invalid("all rows of VALUES must have as many columns as the first, which has " + width, table);
        }
        ExpressionResolver resolver = new ExpressionResolver(environment, List.of(), Clause.VALUES);
        List<List<Expr>> rows = Lists.map(table.rows(), resolver::resolveAll);
        List<Attribute> output = new ArrayList<>();
        for (int column = 0; column < width; column++) {
            output.add(environment.fresh("col" + (column + 1), columnType(rows, column, table)));
        }
        List<DataType> types = Lists.map(output, Attribute::type);
        Values values =
                new Values(output, Lists.map(rows, row -> environment.coercion().castEach(row, types)));
        return Optional.of(Resolved.of(values, environment));
    }

    private static DataType columnType(List<List<Expr>> rows, int column, UnresolvedInlineTable table) {
        return CommonTypes.meet(
                Lists.map(rows, row -> row.get(column).type()),
                (one, other) -> invalid(
                        "column " + (column + 1) + " of VALUES mixes " + one.sql() + " and " + other.sql(), table));
    }

    private static QueryException invalid(String reason, UnresolvedInlineTable table) {
        return new QueryException(AnalysisErrors.INVALID_USE, reason).at(table.span());
    }
}
