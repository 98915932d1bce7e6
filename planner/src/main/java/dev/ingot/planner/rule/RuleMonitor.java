package dev.ingot.planner.rule;

import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.print.ExprPrinter;
import dev.ingot.planner.print.PlanPrinter;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import dev.ingot.runtime.exec.Cancellation;
import org.jspecify.annotations.Nullable;

/// Applies single rewrites for one batch of one query: skips disabled ones, and traces and validates the rest.
/// Each method returns its argument itself when nothing changed.
@SuppressWarnings("ReferenceEquality")
final class RuleMonitor {
    private final RuleBatch batch;
    private final PlannerContext context;
    private final PlannerSettings settings;
    private final boolean validates;
    private final boolean allEnabled;
    private @Nullable Rewrite lastToFire;

    RuleMonitor(RuleBatch batch, PlannerContext context, boolean validates) {
        this.batch = batch;
        this.context = context;
        this.settings = context.settings();
        this.validates = validates;
        this.allEnabled = settings.optionalRules() && settings.disabledRules().isEmpty();
    }

    boolean repeats() {
        return batch.repeats();
    }

    /// Whether another iteration may follow this one. Every step gives a correct plan, so stopping at the cap is safe,
    /// but it means that two rules undo each other, which tests should hear of.
    boolean mayRepeat(int iteration) {
        if (iteration < batch.maxIterations()) {
            return true;
        }
        if (validates && batch.repeats() && lastToFire != null) {
            throw bug(lastToFire, "keeps batch \"" + batch.name() + "\" from reaching a fixed point");
        }
        return false;
    }

    Plan apply(Pass pass, Plan plan) {
        return isEnabled(pass) ? observe(pass, plan, pass.rewrite(plan, context)) : plan;
    }

    Plan apply(Rule<Plan> rule, Plan plan) {
        return isEnabled(rule) ? observe(rule, plan, rule.rewrite(plan, context).orElse(plan)) : plan;
    }

    Expr apply(ExprRule<Expr> rule, Expr before) {
        Expr after = isEnabled(rule) ? rule.rewrite(before, context).orElse(before) : before;
        if (after == before) {
            return before;
        }
        lastToFire = rule;
        if (settings.trace()) {
            ExprPrinter printer = new ExprPrinter();
            context.record(new RuleChange(batch.name(), rule.name(), printer.print(before), printer.print(after)));
        }
        if (validates && !after.type().equals(before.type())) {
            throw bug(
                    rule,
                    "changed a type from " + before.type().sql() + " to "
                            + after.type().sql());
        }
        return after;
    }

    private boolean isEnabled(Rewrite rewrite) {
        Cancellation.poll();
        return allEnabled || rewrite.mandatory() || settings.isEnabled(rewrite.name());
    }

    private Plan observe(Rewrite rewrite, Plan before, Plan after) {
        if (after == before) {
            return before;
        }
        lastToFire = rewrite;
        if (settings.trace()) {
            context.record(
                    new RuleChange(batch.name(), rewrite.name(), PlanPrinter.print(before), PlanPrinter.print(after)));
        }
        if (validates) {
            PlanValidator.findFault(before, after).ifPresent(fault -> {
                throw bug(rewrite, fault + "\n" + PlanPrinter.print(before) + "became\n" + PlanPrinter.print(after));
            });
        }
        return after;
    }

    private static QueryException bug(Rewrite rewrite, String fault) {
        return new QueryException(SqlState.ENGINE_BUG, "rule " + rewrite.name() + " " + fault);
    }
}
