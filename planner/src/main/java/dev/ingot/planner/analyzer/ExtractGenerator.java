package dev.ingot.planner.analyzer;

import dev.ingot.planner.expr.Assignment;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.plan.Aggregate;
import dev.ingot.planner.plan.Generate;
import dev.ingot.planner.plan.Generator;
import dev.ingot.planner.plan.GroupingSets;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.error.QueryException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/// Puts the generators of a select list below it, and so above its aggregation. Several give every combination.
/// As in Spark, windows see the generated rows unless the query aggregates, when they see its groups.
final class ExtractGenerator extends AnalyzerRule implements Rule<QueryBlock> {
    @Override
    public Optional<Plan> rewrite(QueryBlock block, PlannerContext context) {
        Plan plan = block.input().plan();
        boolean aggregates = plan instanceof Aggregate || plan instanceof GroupingSets;
        if (aggregates && Lists.any(Plans.expressions(plan), ExtractGenerator::isGenerated)) {
            throw new QueryException(
                            AnalysisErrors.INVALID_EXPRESSION,
                            "the rows of a generator cannot be grouped in the same SELECT")
                    .withHint("use LATERAL VIEW")
                    .at(block.span());
        }
        if (block.grouping() != null || !Lists.any(block.items(), item -> isGenerated(item.value()))) {
            return Optional.empty();
        }
        try {
            return Optional.of(
                    extract(aggregates && canRunWindowsFirst(block) ? new WindowStack(block).build() : block));
        } catch (QueryException e) {
            throw e.at(block.span());
        }
    }

    private static QueryBlock extract(QueryBlock block) {
        Plan plan = block.input().plan();
        Map<Attribute, Generator> generators = new LinkedHashMap<>();
        List<Assignment> items = Lists.map(
                block.items(),
                item -> new Assignment(item.target(), item.value().transformDown(node -> {
                    if (!(node instanceof GeneratedColumn(Generator generator, Attribute column))) {
                        return node;
                    }
                    generators.putIfAbsent(generator.position(), generator);
                    return column;
                })));
        for (Generator generator : generators.values()) {
            plan = new Generate(plan, generator);
        }
        return block.over(plan, items, block.having(), block.qualify(), block.orderBy());
    }

    /// Whether there are windows, and neither they nor HAVING read what is generated.
    private static boolean canRunWindowsFirst(QueryBlock block) {
        List<Attribute> generated = new ArrayList<>();
        List<Expr> windows = new ArrayList<>();
        for (Assignment item : block.items()) {
            if (isGenerated(item.value()) || item.value().readsAny(generated)) {
                generated.add(item.target());
            }
        }
        block.windowSites()
                .forEach(root -> root.forEach(node -> {
                    if (node instanceof WindowExpression) {
                        windows.add(node);
                    }
                }));
        return !windows.isEmpty()
                && !block.having().readsAny(generated)
                && !Lists.any(windows, window -> window.readsAny(generated));
    }

    private static boolean isGenerated(Expr expr) {
        return expr.exists(GeneratedColumn.class::isInstance);
    }
}
