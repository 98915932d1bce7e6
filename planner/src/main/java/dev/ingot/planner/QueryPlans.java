package dev.ingot.planner;

import dev.ingot.planner.adaptive.AdaptiveReplanner;
import dev.ingot.planner.analyzer.Analyzer;
import dev.ingot.planner.catalog.Catalog;
import dev.ingot.planner.catalog.ColumnDefinition;
import dev.ingot.planner.optimizer.Optimizer;
import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.planner.physical.Replanner;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.PlannerSettings;
import dev.ingot.planner.rule.RuleChange;
import dev.ingot.planner.statement.Statement;
import dev.ingot.planner.strategy.PhysicalPlanner;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// One query on its way from parsed text to a physical plan. Each stage is computed when it is first asked for.
/// One thread uses it at a time.
public final class QueryPlans {
    private final Plan parsed;
    private final Catalog catalog;
    private final Function<Analyzer, Plan> analysis;
    private final PlannerContext context;
    private @Nullable Plan analyzed;
    private @Nullable Plan optimized;
    private @Nullable PhysicalPlan physical;

    public QueryPlans(Plan parsed, Catalog catalog, PlannerSettings settings) {
        this(parsed, analyzer -> analyzer.analyze(parsed), catalog, settings);
    }

    private QueryPlans(Plan parsed, Function<Analyzer, Plan> analysis, Catalog catalog, PlannerSettings settings) {
        this.parsed = parsed;
        this.analysis = analysis;
        this.catalog = catalog;
        this.context = new PlannerContext(settings);
    }

    /// The plans of an INSERT's query, converted to the columns of its table.
    public static QueryPlans ofInsert(
            Statement.Insert insert, List<ColumnDefinition> tableColumns, Catalog catalog, PlannerSettings settings) {
        return new QueryPlans(
                insert.query(), analyzer -> analyzer.analyzeInsert(insert, tableColumns), catalog, settings);
    }

    public Plan parsed() {
        return parsed;
    }

    public Plan analyzed() {
        if (analyzed == null) {
            analyzed = analysis.apply(new Analyzer(catalog, context));
        }
        return analyzed;
    }

    public Plan optimized() {
        if (optimized == null) {
            optimized = withinStack(() -> Optimizer.optimize(analyzed(), context));
        }
        return optimized;
    }

    public PhysicalPlan physical() {
        if (physical == null) {
            physical = withinStack(() -> PhysicalPlanner.plan(optimized(), context));
        }
        return physical;
    }

    /// What may change the physical plan while it runs.
    public Replanner replanner() {
        return context.settings().adaptive() ? new AdaptiveReplanner(context) : Replanner.NONE;
    }

    /// What the rules have changed in the stages so far, if the settings ask for a trace.
    public List<RuleChange> trace() {
        return context.trace();
    }

    private static <T> T withinStack(Supplier<T> stage) {
        try {
            return stage.get();
        } catch (StackOverflowError _) {
            throw new QueryException(SqlState.TOO_COMPLEX, "the query is nested too deeply to be planned");
        }
    }
}
