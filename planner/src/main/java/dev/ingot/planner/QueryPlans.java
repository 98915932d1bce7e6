package dev.ingot.planner;

import dev.ingot.planner.adaptive.AdaptiveReplanner;
import dev.ingot.planner.analyzer.Analyzer;
import dev.ingot.planner.catalog.Catalog;
import dev.ingot.planner.catalog.ColumnDefinition;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.optimizer.Optimizer;
import dev.ingot.planner.parameter.BoundPlans;
import dev.ingot.planner.physical.PhysicalPlan;
import dev.ingot.planner.physical.Replanner;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.PlannerSettings;
import dev.ingot.planner.rule.RuleBatch;
import dev.ingot.planner.rule.RuleChange;
import dev.ingot.planner.rule.RuleExecutor;
import dev.ingot.planner.statement.Statement;
import dev.ingot.planner.strategy.JoinSelection;
import dev.ingot.planner.strategy.PhysicalPlanner;
import dev.ingot.runtime.exec.DeepStack;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// One query on its way from parsed text to a physical plan. Each stage is computed when it is first asked for.
/// One thread uses it at a time.
public final class QueryPlans {
    private final Plan parsed;
    private final Catalog catalog;
    private final Function<Analyzer, Plan> analysis;
    private final PlannerContext context;
    private final JoinSelection joins;
    private @Nullable Plan analyzed;
    private @Nullable Plan optimized;
    private @Nullable PhysicalPlan physical;
    private boolean deep;

    public QueryPlans(Plan parsed, Catalog catalog, PlannerSettings settings) {
        this(parsed, analyzer -> analyzer.analyze(parsed), catalog, new PlannerContext(settings));
    }

    private QueryPlans(Plan parsed, Function<Analyzer, Plan> analysis, Catalog catalog, PlannerContext context) {
        this.parsed = parsed;
        this.analysis = analysis;
        this.catalog = catalog;
        this.context = context;
        this.joins = JoinSelection.of(context);
    }

    /// The plans of an INSERT's query, converted to the columns of its table.
    public static QueryPlans ofInsert(
            Statement.Insert insert, List<ColumnDefinition> tableColumns, Catalog catalog, PlannerSettings settings) {
        return new QueryPlans(
                insert.query(),
                analyzer -> analyzer.analyzeInsert(insert, tableColumns),
                catalog,
                new PlannerContext(settings));
    }

    public Plan parsed() {
        return parsed;
    }

    public Plan analyzed() {
        if (analyzed == null) {
            analyzed = analysis.apply(new Analyzer(catalog, context));
            deep = DeepStack.ownsCurrentThread();
        }
        return analyzed;
    }

    public Plan optimized() {
        if (optimized == null) {
            optimized = DeepStack.guard(() -> Optimizer.optimize(afterHostRules(analyzed()), context));
        }
        return optimized;
    }

    public PhysicalPlan physical() {
        if (physical == null) {
            physical = DeepStack.guard(() -> PhysicalPlanner.plan(optimized(), context));
        }
        return physical;
    }

    /// These plans for one run, with values for the parameters. Once the physical plan has been made, any number of
    /// threads may call this.
    public QueryPlans bind(List<Literal> values) {
        // The run that made the plans may have had a deep stack, which this one then needs too.
        if (deep) {
            DeepStack.require();
        }
        QueryPlans bound = withAnalyzed(analyzed());
        bound.optimized = optimized();
        bound.physical = values.isEmpty() ? physical() : new BoundPlans(values, bound.context).bind(physical());
        bound.joins.inherit(joins);
        return bound;
    }

    /// The plans that follow from a rewrite of the analyzed one.
    public QueryPlans withAnalyzed(Plan rewritten) {
        return new QueryPlans(parsed, _ -> rewritten, catalog, context.fork());
    }

    /// Whether the plan has no random value, whose seed a second run would repeat.
    public boolean isDeterministic() {
        return Plans.isDeterministic(analyzed());
    }

    /// What may change the physical plan while it runs.
    public Replanner replanner() {
        return context.settings().adaptive() ? new AdaptiveReplanner(context) : Replanner.NONE;
    }

    /// What the rules have changed in the stages so far, if the settings ask for a trace.
    public List<RuleChange> trace() {
        return context.trace();
    }

    private Plan afterHostRules(Plan plan) {
        return catalog.rules().isEmpty()
                ? plan
                : RuleExecutor.validating(List.of(RuleBatch.fixedPoint("Host rules", catalog.rules())))
                        .execute(plan, context);
    }
}
