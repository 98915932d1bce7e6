package dev.ingot;

import dev.ingot.engine.SessionState;
import dev.ingot.planner.parser.SqlParser;
import dev.ingot.runtime.error.Span;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.dictionary.DictionaryProvider;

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

    /// Runs each statement of a script to its end and discards any rows. The first to fail stops the rest.
    public void execute(String script) {
        script(script).forEach(Query::execute);
    }

    /// Does what `SET key = value` does.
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

    /// Stops the session's queries and drops its temporary views.
    @Override
    public void close() {
        state.close();
    }
}
