package dev.ingot.planner.rule;

import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.Spelling;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Runs batches of rules over a plan. It is immutable, so one executor serves every query.
public final class RuleExecutor {
    private final List<Stage> stages;
    private final Map<String, Rewrite> byName = new LinkedHashMap<>();
    private final boolean validates;

    /// For plans that may be unresolved, and so cannot be validated.
    public RuleExecutor(List<RuleBatch> batches) {
        this(batches, false);
    }

    private RuleExecutor(List<RuleBatch> batches, boolean validates) {
        this.stages = Lists.map(batches, batch -> new Stage(batch, stepsOf(batch)));
        batches.forEach(batch -> batch.rewrites().forEach(rewrite -> byName.putIfAbsent(rewrite.name(), rewrite)));
        this.validates = validates;
    }

    /// For analyzed plans. When assertions are on, each rewrite is checked and a faulty rule is named.
    public static RuleExecutor validating(List<RuleBatch> batches) {
        return new RuleExecutor(batches, RuleExecutor.class.desiredAssertionStatus());
    }

    @SuppressWarnings("ReferenceEquality") // an unchanged plan is the very same object
    public Plan execute(Plan plan, PlannerContext context) {
        Plan current = plan;
        Settled settled = new Settled();
        for (Stage stage : stages) {
            RuleMonitor monitor = new RuleMonitor(stage.batch(), context, validates);
            for (int iteration = 1; ; iteration++) {
                Plan before = current;
                for (Step step : stage.steps()) {
                    current = step.run(current, monitor, settled);
                }
                // A lone walk has already reached its fixed point.
                if (current == before || stage.isOneWalk() || !monitor.mayRepeat(iteration)) {
                    break;
                }
            }
        }
        return current;
    }

    /// Every rewrite by name, in the order in which they first run.
    public Map<String, Rewrite> rewrites() {
        return Collections.unmodifiableMap(byName);
    }

    /// Refuses a name that is not that of one of its optional rules.
    public void checkCanDisable(String name) {
        Rewrite rewrite = byName.get(name);
        if (rewrite == null) {
            QueryException error =
                    new QueryException(SqlState.INVALID_ARGUMENT, "there is no optimizer rule named \"" + name + "\"");
            throw Spelling.suggesting(error, name, byName.keySet());
        }
        if (rewrite.mandatory()) {
            throw new QueryException(
                    SqlState.INVALID_ARGUMENT,
                    "rule \"" + name + "\" cannot be disabled: queries do not run without it");
        }
    }

    private static List<Step> stepsOf(RuleBatch batch) {
        List<Step> steps = new ArrayList<>();
        List<Rewrite> rules = new ArrayList<>();
        for (Rewrite rewrite : batch.rewrites()) {
            if (rewrite instanceof Pass pass) {
                endWalk(rules, steps);
                steps.add((plan, monitor, _) -> monitor.apply(pass, plan));
            } else {
                rules.add(rewrite);
            }
        }
        endWalk(rules, steps);
        return steps;
    }

    private static void endWalk(List<Rewrite> rules, List<Step> steps) {
        if (!rules.isEmpty()) {
            RuleIndex index = new RuleIndex(rules);
            steps.add((plan, monitor, settled) -> new RuleWalk(index, monitor, settled).visit(plan));
            rules.clear();
        }
    }

    private interface Step {
        Plan run(Plan plan, RuleMonitor monitor, Settled settled);
    }

    private record Stage(RuleBatch batch, List<Step> steps) {
        boolean isOneWalk() {
            return steps.size() == 1 && !(batch.rewrites().getFirst() instanceof Pass);
        }
    }
}
