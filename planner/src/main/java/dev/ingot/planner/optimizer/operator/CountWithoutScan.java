package dev.ingot.planner.optimizer.operator;

import dev.ingot.planner.expr.AggregateCall;
import dev.ingot.planner.expr.AggregateFunction;
import dev.ingot.planner.expr.Exprs;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.plan.Scan;
import dev.ingot.planner.plan.Values;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.source.TableStatistics;
import java.util.List;
import java.util.Optional;

/// Answers `count(*)` over a whole table whose number of rows is known exactly.
public final class CountWithoutScan implements Rule<Aggregate> {
    @Override
    public Optional<Plan> rewrite(Aggregate aggregate, PlannerContext context) {
        if (!aggregate.keys().isEmpty() || !Lists.all(aggregate.calls(), CountWithoutScan::countsRows)) {
            return Optional.empty();
        }
        return rows(aggregate.input())
                .map(rows ->
                        new Values(aggregate.output(), List.of(Lists.map(aggregate.calls(), _ -> Exprs.bigint(rows)))));
    }

    private static boolean countsRows(AggregateCall call) {
        return call.function() == AggregateFunction.COUNT
                && call.arguments().isEmpty()
                && call.filter().equals(Literal.TRUE);
    }

    private static Optional<Long> rows(Plan plan) {
        return switch (plan) {
            case Scan scan ->
                Optional.of(scan.source().statistics())
                        .filter(TableStatistics::exact)
                        .map(TableStatistics::rows);
            case Values values -> Optional.of((long) values.rows().size());
            case Project project -> rows(project.input());
            default -> Optional.empty();
        };
    }
}
