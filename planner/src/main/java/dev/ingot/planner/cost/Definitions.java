package dev.ingot.planner.cost;

import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Shared;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/// Lets a pass treat each shared definition as a plan of its own.
final class Definitions {
    private final UnaryOperator<Plan> rewrite;
    private final Map<Integer, Plan> rewritten = new HashMap<>();

    private Definitions(UnaryOperator<Plan> rewrite) {
        this.rewrite = rewrite;
    }

    /// Applies `rewrite` once to each definition, before the plans that use it, and last to `plan`.
    static Plan rewriteEach(Plan plan, UnaryOperator<Plan> rewrite) {
        return new Definitions(rewrite).visit(plan);
    }

    private Plan visit(Plan plan) {
        return rewrite.apply(plan.transformUp(node -> node instanceof Shared use ? visitUse(use) : node));
    }

    @SuppressWarnings("ReferenceEquality") // an unchanged plan is the very same object
    private Plan visitUse(Shared use) {
        Plan definition = rewritten.get(use.id());
        if (definition == null) {
            definition = visit(use.definition());
            rewritten.put(use.id(), definition);
        }
        return definition == use.definition() ? use : new Shared(use.id(), definition, use.columns(), use.output());
    }
}
