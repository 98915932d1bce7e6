package dev.ingot;

import dev.ingot.engine.Appends;
import dev.ingot.engine.CatalogSurvey;
import dev.ingot.engine.Registrations;
import dev.ingot.engine.Run;
import dev.ingot.engine.SessionState;
import dev.ingot.engine.StreamSource;
import dev.ingot.planner.catalog.FileLocation;
import dev.ingot.planner.catalog.Routine;
import dev.ingot.planner.parser.SqlParser;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.statement.Statement;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedFiles;
import dev.ingot.planner.unresolved.UnresolvedRelation;
import dev.ingot.planner.unresolved.UnresolvedSource;
import dev.ingot.planner.unresolved.UnresolvedTableFunction;
import dev.ingot.runtime.error.Span;
import dev.ingot.runtime.function.Errors;
import dev.ingot.runtime.host.HeapSource;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/// One user's settings, temporary views and registered vectors, over the tables of an [Engine]. Thread-safe: any number
/// of its queries may run at once.
public final class Session implements AutoCloseable {
    private final SessionState state;

    Session(SessionState state) {
        this.state = state;
    }

    /// One statement, to run, inspect or cancel. Nothing happens yet.
    public Query sql(String statement) {
        return new Query(state, SqlText.of(statement));
    }

    /// The statements of a script, which semicolons separate. Their errors point into the script.
    public List<Query> script(String script) {
        List<Query> queries = new ArrayList<>();
        int codePoints = 0;
        int end = 0;
        for (Span span : IngotException.guard(SqlText.of(script), () -> SqlParser.locateStatements(script))) {
            int start = script.offsetByCodePoints(end, span.start() - codePoints);
            end = script.offsetByCodePoints(start, span.end() - span.start());
            codePoints = span.end();
            queries.add(new Query(state, new SqlText(script, start, script.substring(start, end))));
        }
        return queries;
    }

    /// Runs one statement. The caller closes the result.
    public QueryResult query(String statement) {
        return sql(statement).run();
    }

    /// Runs one statement with a value for each `?`, as a [PreparedQuery] takes them. The caller closes the result.
    public QueryResult query(String statement, @Nullable Object... values) {
        return prepare(statement).run(values);
    }

    /// Parses one statement, which may have parameters, to run it many times.
    public PreparedQuery prepare(String statement) {
        return new PreparedQuery(state, SqlText.of(statement));
    }

    /// Starts adding rows to a table. The caller closes the appender.
    ///
    /// @param columns those that get values, in order; none for all of them
    public Appender appender(String table, String... columns) {
        return new Appender(new Appends(state, table, List.of(columns)));
    }

    /// Makes a scalar function callable in this session, in place of any other of that name. The name of a built-in
    /// function is refused.
    public void registerFunction(String name, JavaFunction function) {
        IngotException.guardAction(() -> state.define(name, new Routine.Scalar(function.named(name))));
    }

    /// Makes an aggregate function callable in this session, in place of any other of that name.
    ///
    /// @param create gives a new state without rows, always of the same class, as `Product::new` does
    public <S extends JavaAggregate<S>> void registerAggregate(String name, Supplier<S> create) {
        IngotException.guardAction(() -> state.define(name, new Routine.Aggregate(JavaAggregates.named(name, create))));
    }

    /// Runs each statement of a script to its end and discards any rows. The first to fail stops the rest.
    public void execute(String script) {
        script(script).forEach(Query::execute);
    }

    /// The tables and views that a query can name, in order.
    public List<TableInfo> tables() {
        return Lists.map(
                perform(run -> new CatalogSurvey(run).entries()),
                entry -> new TableInfo(entry.name(), entry.isView(), entry.isTemporary()));
    }

    /// The columns of a table or view.
    public List<ColumnInfo> describe(String table) {
        return Lists.map(
                perform(run -> new CatalogSurvey(run).columns(table)),
                defined -> new ColumnInfo(
                        defined.column().name(),
                        defined.column().type().sql(),
                        !defined.notNull(),
                        defined.maxLength(),
                        Optional.ofNullable(defined.comment())));
    }

    /// The zone in which timestamps are read and shown.
    public ZoneId timeZone() {
        return state.timeZone();
    }

    /// Does what `SET key = value` does. Where `file_access` keeps SQL from raising a setting, this still can.
    public void set(String key, String value) {
        IngotException.guardAction(() -> state.set(key, value));
    }

    /// Makes one batch a temporary view, as [#register(String, List, DictionaryProvider)] describes.
    public void register(String name, VectorSchemaRoot batch) {
        register(name, List.of(batch));
    }

    /// Makes batches a temporary view, as [#register(String, List, DictionaryProvider)] describes.
    public void register(String name, List<VectorSchemaRoot> batches) {
        register(name, batches, new DictionaryProvider.MapDictionaryProvider());
    }

    /// Makes batches of one schema a temporary view, in place of any of that name. Queries scan them where they are.
    ///
    /// The session retains the buffers, so the caller may close the batches but must not write to them. It lets go
    /// once the view is dropped or replaced or the session closes, and the queries that read it have ended.
    ///
    /// @param dictionaries the dictionaries of any dictionary-encoded columns
    public void register(String name, List<VectorSchemaRoot> batches, DictionaryProvider dictionaries) {
        IngotException.guardAction(() -> state.register(name, batches, dictionaries));
    }

    /// Copies what is left of a reader into the engine's memory, as a temporary view. The caller closes the reader.
    public void register(String name, ArrowReader reader) {
        perform(run -> new Registrations(run).copy(name, reader));
    }

    /// Copies records into the engine's memory, as a temporary view with a column for each component.
    ///
    /// A component is of a class that a [PreparedQuery] takes, a record, or a `List` or `Map` of those. A
    /// `BigDecimal` is a `DECIMAL(38,18)`.
    public <R extends Record> void register(String name, Class<R> type, Iterable<? extends R> records) {
        perform(run -> new Registrations(run).copy(name, HeapSource.ofRecords(type, records)));
    }

    /// Makes a temporary view of rows that your code gives for each scan.
    public void register(String name, TableProvider provider) {
        perform(run -> new Registrations(run).provide(name, ProvidedSource.of(name, provider, allocator())));
    }

    /// Makes a temporary view of a file, folder or glob, whose extension tells its format.
    public void register(String name, Path files) {
        read(files).createOrReplaceTempView(name);
    }

    /// Makes a temporary view of a reader that may never end. A query over it gives rows as batches arrive, and is
    /// refused if it would have to wait for the end.
    ///
    /// One query reads it at a time, on the thread that reads the result, and goes on from where the last one
    /// stopped. The caller closes the reader.
    public void registerStream(String name, ArrowReader reader) {
        perform(run -> new Registrations(run).provide(name, new StreamSource(name, reader, null, Duration.ZERO)));
    }

    /// Makes a temporary view of a stream, as [#registerStream(String, ArrowReader)] does, that can also be grouped by
    /// `window(timeColumn, size)`.
    ///
    /// @param delay how far the watermark stays behind the latest time so far. A window is given once the watermark
    ///     reaches its end; its rows that come after that are counted by [QueryResult#lateRows()].
    public void registerStream(String name, ArrowReader reader, String timeColumn, Duration delay) {
        perform(run -> new Registrations(run).provide(name, new StreamSource(name, reader, timeColumn, delay)));
    }

    /// Makes a function callable in this session's FROM clauses, in place of any other of that name.
    public void registerFunction(String name, TableFunction function) {
        IngotException.guardAction(() -> state.define(name, function.named(name, state.engine())));
    }

    /// The rows of a table or view.
    public DataFrame table(String name) {
        return new DataFrame(state, new UnresolvedRelation(List.of(name), Column.NOWHERE));
    }

    /// The rows of a query.
    public DataFrame dataFrame(String query) {
        return new DataFrame(state, IngotException.guard(SqlText.of(query), () -> {
            if (!(state.perform(run -> run.parse(query)) instanceof Statement.Query(Plan plan))) {
                throw Errors.invalidArgument("a DataFrame is made of a query, not of a command");
            }
            return plan;
        }));
    }

    /// The rows of records, as [#register(String, Class, Iterable)] takes them. They stay on the heap.
    public <R extends Record> DataFrame dataFrame(Class<R> type, Iterable<? extends R> records) {
        return new DataFrame(
                state,
                new UnresolvedSource(
                        type.getSimpleName(), IngotException.guard(() -> HeapSource.ofRecords(type, records))));
    }

    /// A column `id` with the numbers from 0 up to, but without, `end`.
    public DataFrame range(long end) {
        return new DataFrame(state, new UnresolvedTableFunction("range", Column.exprs(end), Column.NOWHERE));
    }

    /// The rows of a file, folder or glob, whose extension tells its format.
    public DataFrame read(Path files) {
        return read(files, Optional.empty(), Map.of());
    }

    /// The rows of a file, folder or glob in a format such as `csv`, with the options that `OPTIONS` takes.
    public DataFrame read(Path files, String format, Map<String, String> options) {
        return read(files, Optional.of(format.toLowerCase(Locale.ROOT)), options);
    }

    private DataFrame read(Path files, Optional<String> format, Map<String, String> options) {
        return IngotException.guard(() -> {
            Map<String, String> lowerCase = new HashMap<>();
            options.forEach((key, value) -> lowerCase.put(key.toLowerCase(Locale.ROOT), value));
            return new DataFrame(
                    state,
                    new UnresolvedFiles(
                            new FileLocation(files.toString(), format, Map.copyOf(lowerCase), files.getFileSystem()),
                            Column.NOWHERE));
        });
    }

    private <T> T perform(Function<Run, T> work) {
        return IngotException.guard(() -> state.perform(work));
    }

    SessionState state() {
        return state;
    }

    private BufferAllocator allocator() {
        return state.engine().arrowAllocator();
    }

    /// Stops the session's queries and drops its temporary views.
    @Override
    public void close() {
        state.close();
    }
}
