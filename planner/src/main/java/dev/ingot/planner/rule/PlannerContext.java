package dev.ingot.planner.rule;

import dev.ingot.planner.expr.AttributeIds;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/// What the planning of one query shares from step to step. One thread uses it at a time.
public final class PlannerContext {
    private final AttributeIds ids;
    private final List<RuleChange> trace = new ArrayList<>();
    private final Map<Class<?>, Object> memos = new HashMap<>();
    private final PlannerSettings settings;

    public PlannerContext(PlannerSettings settings) {
        this(settings, new AttributeIds());
    }

    private PlannerContext(PlannerSettings settings, AttributeIds ids) {
        this.settings = settings;
        this.ids = ids;
    }

    /// A context for going on with a plan that was made in this one, which several threads may ask for at once.
    public PlannerContext fork() {
        return new PlannerContext(settings, ids.continued());
    }

    public AttributeIds ids() {
        return ids;
    }

    public PlannerSettings settings() {
        return settings;
    }

    /// The query's one instance of a class that remembers things between steps, made when first asked for.
    public <T> T memo(Class<T> type, Function<PlannerContext, T> create) {
        return type.cast(memos.computeIfAbsent(type, _ -> create.apply(this)));
    }

    /// Every change so far, in order, if [PlannerSettings#trace()] is on.
    public List<RuleChange> trace() {
        return List.copyOf(trace);
    }

    void record(RuleChange change) {
        trace.add(change);
    }
}
