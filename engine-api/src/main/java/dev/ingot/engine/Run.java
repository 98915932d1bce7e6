package dev.ingot.engine;

import dev.ingot.codegen.QueryExecution;
import dev.ingot.engine.profile.RunProfile;
import dev.ingot.planner.QueryPlans;
import dev.ingot.planner.analyzer.Analyzer;
import dev.ingot.planner.catalog.Catalog;
import dev.ingot.planner.parameter.Arguments;
import dev.ingot.planner.parser.SqlParser;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.statement.Statement;
import dev.ingot.runtime.arrow.ArrowSource;
import dev.ingot.runtime.exec.Activity;
import dev.ingot.runtime.exec.Alarm;
import dev.ingot.runtime.exec.Cancellation;
import dev.ingot.runtime.exec.DeepStack;
import dev.ingot.runtime.exec.Job;
import dev.ingot.runtime.exec.QueryResources;
import dev.ingot.runtime.source.BatchSink;
import dev.ingot.runtime.vector.ColumnFormat;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.jspecify.annotations.Nullable;

/// One execution of a statement, and everything that it holds.
///
/// All work on it happens inside [#resume]. So another thread can close it safely: that cancels the work, waits for it
/// to leave, and only then frees what it was using.
public final class Run implements AutoCloseable {
    private final SessionState session;
    private final Settings settings;
    private final Extensions extensions;
    private final QueryResources resources;
    private final ReentrantLock lock = new ReentrantLock();
    private final Deque<Runnable> cleanUps = new ArrayDeque<>();
    private final AtomicLong lateRows = new AtomicLong();
    private @Nullable Arguments arguments;
    private volatile boolean closed;
    private volatile @Nullable Alarm alarm;
    private final long began = System.nanoTime();
    private long planned;
    private long ended;
    private volatile @Nullable QueryExecution latest;

    Run(SessionState session, Settings settings, Extensions extensions, Cancellation cancellation) {
        this.session = session;
        this.settings = settings;
        this.extensions = extensions;
        EngineState engine = session.engine();
        resources = new QueryResources(
                engine.newQueryAllocator(),
                engine.scheduler(),
                settings.get(Setting.THREADS),
                settings.get(Setting.BATCH_SIZE),
                cancellation);
    }

    /// Has the run cancelled once its timeout has passed.
    void startClock() {
        Duration timeout = settings.get(Setting.TIMEOUT);
        if (timeout.isPositive()) {
            alarm = new Alarm(timeout, () -> resources.cancellation().expire(timeout));
        }
    }

    /// Plans and starts the statement, or does all of it. Until it has been planned, `step` may be begun again on a
    /// [DeepStack]. A failure closes the run.
    public <T> T work(Supplier<T> step) {
        return resume(() -> DeepStack.offer(resources.cancellation(), step));
    }

    /// Goes on with a statement that has started. A failure closes the run.
    public <T> T resume(Supplier<T> step) {
        lock.lock();
        try {
            if (closed) {
                throw EngineErrors.closed("the result or its session");
            }
            resources.cancellation().check();
            return resources.cancellation().within(step);
        } catch (RuntimeException | Error failure) {
            close();
            throw failure;
        } finally {
            lock.unlock();
        }
    }

    public void cancel() {
        resources.cancellation().request();
    }

    public Settings settings() {
        return settings;
    }

    /// The rows of a stream that came after their window had been given.
    public AtomicLong lateRows() {
        return lateRows;
    }

    /// What its query is working on. Any thread may ask.
    public Optional<Activity> activity() {
        return Optional.ofNullable(closed ? null : latest).flatMap(QueryExecution::activity);
    }

    /// What its query did, if it had one, once the run is closed.
    public Optional<RunProfile> profile() {
        lock.lock();
        try {
            return Optional.ofNullable(closed ? latest : null)
                    .map(execution -> new RunProfile(
                            began,
                            planned,
                            ended,
                            resources.allocator().peakBytes(),
                            execution.stageProfile(),
                            execution.profile(),
                            execution.decisions()));
        } finally {
            lock.unlock();
        }
    }

    Extensions extensions() {
        return extensions;
    }

    /// Gives the parameter values to the catalogs that are opened from now on.
    void bind(Arguments values) {
        arguments = values;
    }

    /// Does a piece of the statement's work in a run of its own, which frees what that held.
    <T> T part(Function<Run, T> step) {
        Run part = newPart();
        try {
            return part.work(() -> step.apply(part));
        } finally {
            part.release();
        }
    }

    /// A run that is cancelled with this one. The caller ends it with [#release()].
    Run newPart() {
        return new Run(session, settings, extensions, resources.cancellation());
    }

    /// A caller's batches as a table, for as long as the run lasts.
    public ArrowSource borrow(List<VectorSchemaRoot> batches, DictionaryProvider dictionaries) {
        ArrowSource source = ArrowSource.of(
                batches, dictionaries, resources, session.engine().newAllocator());
        onClose(source::close);
        return source;
    }

    SessionState session() {
        return session;
    }

    QueryResources resources() {
        return resources;
    }

    /// Has `cleanUp` run at the end, before those that were added earlier.
    void onClose(Runnable cleanUp) {
        cleanUps.push(cleanUp);
    }

    /// A fresh view of the catalog, whose tables last as long as the run.
    StatementCatalog openCatalog() {
        StatementCatalog catalog = new StatementCatalog(session, extensions, arguments, new FileStatements(this)::open);
        onClose(catalog::close);
        return catalog;
    }

    public Statement parse(String sql) {
        return SqlParser.parse(sql, settings.get(Setting.DOUBLE_QUOTED_IDENTIFIERS));
    }

    Analyzer analyzer(Catalog catalog) {
        return new Analyzer(catalog, new PlannerContext(settings.planner()));
    }

    QueryPlans plan(Plan parsed, Catalog catalog) {
        return new QueryPlans(parsed, catalog, settings.planner());
    }

    /// Starts a plan's pipelines into a sink. They are stopped, at the latest, when the run closes.
    Started start(QueryPlans plans, Function<List<ColumnFormat>, BatchSink> sink) {
        QueryExecution execution =
                new QueryExecution(plans.physical(), resources, session.engine().classCache(), plans.replanner());
        planned = System.nanoTime();
        latest = execution;
        onClose(execution::close);
        Job job = execution.start(sink);
        onClose(job::stop);
        return new Started(execution, job);
    }

    record Started(QueryExecution execution, Job job) {}

    @Override
    public void close() {
        cancel();
        release();
    }

    /// Closes the run for the host, whose own function, provider or stream may be the caller. A thread that is inside
    /// the run's work can neither wait for that nor free its memory, so it leaves both to another.
    public void abandon() {
        cancel();
        if (!closed
                && (lock.isHeldByCurrentThread()
                        || DeepStack.ownsCurrentThread()
                        || session.engine().scheduler().ownsCurrentThread())) {
            Thread.startVirtualThread(this::release);
        } else {
            release();
        }
    }

    /// Frees what the run holds, once no thread is at work in it.
    void release() {
        lock.lock();
        try {
            ended = closed ? ended : System.nanoTime();
            closed = true;
            Optional.ofNullable(alarm).ifPresent(Alarm::close);
            while (!cleanUps.isEmpty()) {
                cleanUps.pop().run();
            }
        } finally {
            resources.allocator().close();
            lock.unlock();
            session.forget(this);
        }
    }
}
