package dev.ingot;

import dev.ingot.engine.Prepared;
import dev.ingot.engine.SessionState;
import dev.ingot.planner.tree.Lists;
import dev.ingot.runtime.host.HostErrors;
import dev.ingot.runtime.type.DataType;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// A statement with parameters, `?` or `:name`, that is parsed once and run many times. Thread-safe, and holds no
/// resources.
///
/// A query keeps its plan and its compiled code until a table, view, function or setting that it depends on
/// changes. Each run's values still filter the scans and skip their zones.
///
/// A value is of any class that [QueryResult#value] gives, or an enum, `UUID`, `OffsetDateTime` or `ZonedDateTime`, and
/// has the type that its literal would.
public final class PreparedQuery {
    private final SessionState session;
    private final SqlText text;
    private final Prepared prepared;

    PreparedQuery(SessionState session, SqlText text) {
        this.session = session;
        this.text = text;
        this.prepared = IngotException.guard(text, () -> session.perform(run -> new Prepared(run, text.statement())));
    }

    /// The number of `?` markers, or of distinct names.
    public int parameterCount() {
        return prepared.markers().count();
    }

    /// The names of the parameters in order of first use; none if they are positional.
    public List<String> parameterNames() {
        return prepared.markers().names();
    }

    /// The statement with a value for each parameter, in order, to run, inspect or cancel.
    public Query bind(@Nullable Object... values) {
        // Java passes a lone `null` in place of the array.
        return bindAll(() -> values == null ? Collections.singletonList(null) : Arrays.asList(values));
    }

    /// The statement with a value for each named parameter.
    public Query bindNamed(Map<String, ? extends @Nullable Object> values) {
        return bindAll(() -> prepared.markers().inOrder(values));
    }

    /// Runs the statement with a value for each parameter, in order. The caller closes the result.
    public QueryResult run(@Nullable Object... values) {
        return bind(values).run();
    }

    /// Runs the statement once for each array of values, and gives the rows that each run stored.
    ///
    /// `INSERT ... VALUES (?, ?)` loads them together, on all threads. It then stores all or none, as long as each
    /// parameter's values are of one class. Otherwise a failure leaves the runs before it in effect.
    public long[] executeBatch(List<@Nullable Object[]> rows) {
        LongStream.Builder stored = LongStream.builder();
        bindBatch(rows, stored).execute();
        return stored.build().toArray();
    }

    /// The work of [#executeBatch] as one query, which can be cancelled.
    ///
    /// @param stored is told the rows that each run stored, in order, once that run has taken effect
    public Query bindBatch(List<@Nullable Object[]> rows, LongConsumer stored) {
        return new Query(
                session,
                text,
                prepared.bindBatch(
                        List.copyOf(rows),
                        count -> HostErrors.call("the listener of a batch", () -> {
                            stored.accept(count);
                            return true;
                        })));
    }

    /// The type that the statement expects of each parameter, where it is compared with a column, inserted or cast.
    public List<Optional<String>> parameterTypes() {
        return Lists.map(
                IngotException.guard(text, () -> session.perform(prepared::parameterTypes)),
                type -> type.map(DataType::sql));
    }

    /// How many runs of a query could not use a plan that it had kept.
    public long plannings() {
        return prepared.plannings();
    }

    private Query bindAll(Supplier<List<? extends @Nullable Object>> values) {
        return new Query(session, text, IngotException.guard(text, () -> prepared.bind(values.get())));
    }
}
