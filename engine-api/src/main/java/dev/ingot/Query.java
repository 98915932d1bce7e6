package dev.ingot;

import dev.ingot.engine.Commands;
import dev.ingot.engine.PlanStage;
import dev.ingot.engine.Run;
import dev.ingot.engine.SessionState;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import org.apache.arrow.memory.BufferAllocator;

/// One statement of a [Session]. It holds no resources: each run and each plan is made anew, from the tables and
/// settings as they are then. Thread-safe.
public final class Query {
    private final SessionState session;
    private final SqlText text;
    private final Set<Run> runs = Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
    private volatile boolean cancelled;

    Query(SessionState session, SqlText text) {
        this.session = session;
        this.text = text;
    }

    public String text() {
        return text.statement();
    }

    /// Runs the statement, with the result's batches in the engine's memory. The caller closes the result.
    public QueryResult run() {
        return run(session.engine().arrowAllocator());
    }

    /// Runs the statement, with the result's batches in `allocator`, so that the caller can transfer and keep them.
    ///
    /// A command has taken effect when this returns. A query has done whatever must precede its first row, such as
    /// sorting, and does the rest as the result is read.
    public QueryResult run(BufferAllocator allocator) {
        return IngotException.guard(text, () -> {
            Run run = begin();
            return new QueryResult(
                    text, run, run.work(() -> Commands.run(run, run.parse(text()), allocator)), allocator);
        });
    }

    /// Runs the statement to its end and discards any rows.
    public void execute() {
        try (QueryResult result = run()) {
            while (result.loadNextBatch()) {
                // Any row may be the one that fails.
            }
        }
    }

    /// The plan as it was written, before any name is looked up.
    public String parsedPlan() {
        return describe(PlanStage.PARSED);
    }

    /// The plan with every name and type resolved.
    public String analyzedPlan() {
        return describe(PlanStage.ANALYZED);
    }

    public String optimizedPlan() {
        return describe(PlanStage.OPTIMIZED);
    }

    /// The operators that a run would start with. Adaptive execution may change them on the way.
    public String physicalPlan() {
        return describe(PlanStage.PHYSICAL);
    }

    /// Makes the runs in progress, and any later one, fail with SQLSTATE HY008. Returns at once.
    public void cancel() {
        cancelled = true;
        runs.forEach(Run::cancel);
    }

    private String describe(PlanStage stage) {
        return IngotException.guard(text, () -> {
            try (Run run = begin()) {
                return run.work(() -> stage.print(run, run.parse(text())));
            }
        });
    }

    private Run begin() {
        Run run = session.begin();
        runs.add(run);
        if (cancelled) {
            run.cancel();
        }
        return run;
    }
}
