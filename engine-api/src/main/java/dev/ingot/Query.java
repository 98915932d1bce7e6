package dev.ingot;

import dev.ingot.engine.Executable;
import dev.ingot.engine.PlanStage;
import dev.ingot.engine.Queries;
import dev.ingot.engine.Run;
import dev.ingot.engine.SessionState;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.arrow.memory.BufferAllocator;

/// One statement of a [Session], with any parameter values. It holds no resources, and each run sees the tables and
/// settings as they are then. Thread-safe.
public final class Query {
    private final SessionState session;
    private final SqlText text;
    private final Executable executable;
    private final Set<Run> runs = Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
    private volatile boolean cancelled;

    Query(SessionState session, SqlText text) {
        this(session, text, run -> run.parse(text.statement()));
    }

    Query(SessionState session, SqlText text, Executable executable) {
        this.executable = executable;
        this.session = session;
        this.text = text;
    }

    /// The SQL; empty for a query that a [DataFrame] built.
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
            return new QueryResult(text, run, run.work(() -> executable.run(run, allocator)), allocator);
        });
    }

    /// Runs the statement to its end, discards any rows, and gives [QueryResult#affectedRows()].
    public long execute() {
        try (QueryResult result = run()) {
            while (result.loadNextBatch()) {
                // Any row may be the one that fails.
            }
            return result.affectedRows();
        }
    }

    /// Runs the statement, and gives all its rows.
    public List<ResultRow> collect() {
        try (Stream<ResultRow> rows = run().rows()) {
            return rows.toList();
        }
    }

    /// Runs the statement, and gives all its rows as [QueryResult#records] does.
    public <R extends Record> List<R> collect(Class<R> type) {
        try (QueryResult result = run()) {
            return result.records(type).toList();
        }
    }

    /// The columns that a query would give, without running it; none for a command.
    public List<ResultColumn> columns() {
        return inspect(run -> QueryResult.describe(Queries.describe(run, executable.statement(run))));
    }

    /// The plan as it was written, before any name is looked up.
    public String parsedPlan() {
        return describe(PlanStage.PARSED);
    }

    /// The plan with every name and type resolved.
    public String analyzedPlan() {
        return describe(PlanStage.ANALYZED);
    }

    /// The logical plan that the rules have made of it.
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

    /// What a run in progress is doing; empty while it plans, and when there is none. Any thread may ask.
    public Optional<QueryProgress> progress() {
        synchronized (runs) {
            return runs.stream()
                    .flatMap(run -> run.activity().stream())
                    .findAny()
                    .map(now -> new QueryProgress(now.pipeline(), now.description(), now.fraction()));
        }
    }

    private String describe(PlanStage stage) {
        return inspect(run -> stage.print(run, executable.statement(run)));
    }

    private <T> T inspect(Function<Run, T> question) {
        return IngotException.guard(text, () -> {
            try (Run run = begin()) {
                return run.work(() -> question.apply(run));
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
