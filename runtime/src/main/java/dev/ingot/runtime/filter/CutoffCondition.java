package dev.ingot.runtime.filter;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Applies a [Cutoff] as it was a little while ago. For one thread.
///
/// Taking up a new bound may mean testing a dictionary again, so the pauses between doing so double. That loses
/// little: among rows in no order, it takes twice as many to halve the share that passes.
final class CutoffCondition implements Condition {
    private final Cutoff cutoff;
    private final Function<Cutoff.Bound, Condition> binder;

    private Cutoff.@Nullable Bound applied;
    private @Nullable Condition condition;
    private long batches;
    private long nextUpdate;

    CutoffCondition(Cutoff cutoff, Function<Cutoff.Bound, Condition> binder) {
        this.cutoff = cutoff;
        this.binder = binder;
    }

    @Override
    public Condition forThread() {
        return new CutoffCondition(cutoff, binder);
    }

    @Override
    public boolean isIdle() {
        return cutoff.bound() == null;
    }

    @Override
    public void apply(BatchColumns batch, Survivors survivors, Workspace workspace) {
        Cutoff.Bound latest = cutoff.bound();
        if (++batches >= nextUpdate && latest != null && !latest.equals(applied)) {
            applied = latest;
            condition = binder.apply(latest);
            nextUpdate = 2 * batches;
        }
        if (condition != null) {
            condition.apply(batch, survivors, workspace);
        }
    }
}
