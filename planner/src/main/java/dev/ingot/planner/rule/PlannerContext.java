package dev.ingot.planner.rule;

import dev.ingot.planner.expr.AttributeIds;
import java.util.ArrayList;
import java.util.List;

/// What the planning of one query shares from step to step. One thread uses it at a time.
public final class PlannerContext {
    private final AttributeIds ids = new AttributeIds();
    private final List<RuleChange> trace = new ArrayList<>();
    private final PlannerSettings settings;

    public PlannerContext(PlannerSettings settings) {
        this.settings = settings;
    }

    public AttributeIds ids() {
        return ids;
    }

    public PlannerSettings settings() {
        return settings;
    }

    /// Every change so far, in order, if [PlannerSettings#trace()] is on.
    public List<RuleChange> trace() {
        return List.copyOf(trace);
    }

    void record(RuleChange change) {
        trace.add(change);
    }
}
