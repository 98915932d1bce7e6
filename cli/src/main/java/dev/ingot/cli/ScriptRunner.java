package dev.ingot.cli;

import dev.ingot.Query;
import dev.ingot.QueryResult;
import dev.ingot.Session;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/// Runs scripts in a session and prints their results. The first statement that fails ends its script.
public final class ScriptRunner {
    /// For a terminal that does not tell.
    static final int USUAL_COLUMNS = 80;

    private final Terminal terminal;
    private final Session session;
    private final Consumer<QueryResult> finished;
    private volatile List<Query> running = List.of();

    Format format;
    boolean timer;
    int columns = USUAL_COLUMNS;

    /// Whether tables are cut to the [#columns].
    boolean fit;

    /// @param finished gets each result once it has been printed and closed
    public ScriptRunner(Terminal terminal, Session session, Format format, Consumer<QueryResult> finished) {
        this.terminal = terminal;
        this.session = session;
        this.format = format;
        this.finished = finished;
    }

    public void run(String script) throws IOException {
        running = session.script(script);
        for (Query query : running) {
            long began = System.nanoTime();
            if (terminal.interactive()) {
                try (ProgressLine progress = ProgressLine.watch(query, terminal.err(), columns)) {
                    print(query, progress.before(terminal.out()));
                }
            } else {
                print(query, terminal.out());
            }
            if (timer) {
                terminal.err().println(String.format(Locale.ROOT, "Time: %.3f s", (System.nanoTime() - began) / 1e9));
            }
        }
    }

    /// Fails the statement that is running, or else the script's next. Any thread may call it.
    void cancel() {
        running.forEach(Query::cancel);
    }

    private void print(Query query, Writer out) throws IOException {
        QueryResult result = query.run();
        try (result) {
            format.print(result, out, fit ? columns : Integer.MAX_VALUE);
        } finally {
            out.flush();
        }
        finished.accept(result);
    }
}
