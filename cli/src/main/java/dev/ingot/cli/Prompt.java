package dev.ingot.cli;

import dev.ingot.Engine;
import dev.ingot.IngotException;
import dev.ingot.Query;
import dev.ingot.Session;
import java.io.IOException;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Reads statements as they are typed and runs each when its semicolon comes. A failure does not end it.
record Prompt(Terminal terminal, Session session, Format format) {
    private static final Set<String> QUIT = Set.of("exit", "exit;", "quit", "quit;");

    void run() throws IOException {
        terminal.err().println("Ingot " + Engine.version() + ". End a statement with ; and leave with exit or Ctrl-D.");
        String typed = "";
        for (String line = ask(typed); line != null; line = ask(typed)) {
            if (typed.isEmpty() && QUIT.contains(line.strip().toLowerCase(Locale.ROOT))) {
                return;
            }
            typed += line + "\n";
            if (isComplete(typed)) {
                execute(typed);
                typed = "";
            }
        }
        execute(typed);
    }

    private @Nullable String ask(String typed) throws IOException {
        terminal.err().print(typed.isEmpty() ? "ingot> " : "  ...> ");
        terminal.err().flush();
        return terminal.in().readLine();
    }

    /// Whether more text would start a statement of its own, rather than go on with a statement, string or comment.
    private boolean isComplete(String typed) {
        int statements = session.script(typed).size();
        return Stream.of("", "'", "\"", "`")
                .allMatch(closer -> session.script(typed + closer + " SELECT").size() > statements);
    }

    private void execute(String script) throws IOException {
        try {
            for (Query query : session.script(script)) {
                format.print(query, terminal.out());
            }
        } catch (IngotException failure) {
            terminal.err().println(failure.getMessage());
        }
    }
}
