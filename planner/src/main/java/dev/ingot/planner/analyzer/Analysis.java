package dev.ingot.planner.analyzer;

import dev.ingot.planner.catalog.Catalog;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.PlanSize;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.runtime.error.StatedLimit;
import dev.ingot.runtime.exec.Cancellation;
import java.time.Instant;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// What all the nested runs of one statement's analysis share.
final class Analysis {
    /// Even a text that repeats nothing takes several steps for some of its nodes.
    private static final int STEPS_PER_NODE = 8;

    private final Catalog catalog;
    private final PlannerContext context;
    private @Nullable Instant start;
    private final CharPadding padding = new CharPadding();
    private final Set<Plan> admitted = Collections.newSetFromMap(new IdentityHashMap<>(2));
    private long excessSteps;
    private long columns;

    Analysis(Catalog catalog, PlannerContext context) {
        this.catalog = catalog;
        this.context = context;
    }

    CharPadding padding() {
        return padding;
    }

    Catalog catalog() {
        return catalog;
    }

    PlannerContext context() {
        return context;
    }

    /// The current time, which stands still for the whole statement.
    Instant now() {
        if (start == null) {
            start = catalog.now();
        }
        return start;
    }

    /// Checks the size of a statement's or a view's query, and allows the steps that analyzing it once may take.
    void admit(Plan query) {
        if (admitted.add(query)) {
            excessSteps -= (long) STEPS_PER_NODE * PlanSize.check(query);
        }
    }

    void countColumns(int count) {
        columns += count;
        StatedLimit.NODES.check(columns);
    }

    /// Views and some expressions repeat their parts, so a short text can stand for a tree that would never finish.
    void countSteps(int count) {
        excessSteps += count;
        StatedLimit.EXPANSION.check(excessSteps);
        Cancellation.poll();
    }
}
