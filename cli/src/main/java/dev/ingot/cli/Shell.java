package dev.ingot.cli;

import dev.ingot.Engine;
import dev.ingot.IngotException;
import dev.ingot.QueryProfile;
import dev.ingot.QueryResult;
import dev.ingot.Session;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal.Signal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;

/// Reads statements as they are typed, and runs each when its semicolon comes. No failure ends it.
final class Shell {
    private static final int HISTORY_ENTRIES = 2000;

    private final Terminal terminal;
    private final LineReader reader;
    private final ScriptRunner runner;
    private @Nullable QueryResult last;

    /// @param screen where statements are edited
    /// @param finished gets each result once it has been printed
    Shell(
            Terminal terminal,
            org.jline.terminal.Terminal screen,
            Session session,
            Format format,
            Optional<Path> history,
            Consumer<QueryResult> finished) {
        this.terminal = terminal;
        runner = new ScriptRunner(terminal, session, format, finished.andThen(result -> last = result));
        runner.timer = true;
        runner.fit = true;
        LineReaderBuilder builder = LineReaderBuilder.builder()
                .appName("ingot")
                .terminal(screen)
                .parser(new LineParser())
                .completer(new SqlCompleter(session))
                .highlighter(new SqlHighlighter())
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "  ...> ")
                .variable(LineReader.HISTORY_SIZE, HISTORY_ENTRIES)
                .variable(LineReader.HISTORY_FILE_SIZE, HISTORY_ENTRIES)
                // In SQL, ! and \ are not the line editor's.
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.CASE_INSENSITIVE, true)
                .option(LineReader.Option.COMPLETE_MATCHER_TYPO, false);
        history.ifPresent(file -> {
            if (History.prepare(file)) {
                builder.variable(LineReader.HISTORY_FILE, file);
            } else {
                terminal.complain("The history will not be kept: " + file + " is not a file that can be written.");
            }
        });
        reader = builder.build();
        screen.handle(Signal.INT, _ -> runner.cancel());
    }

    /// The process's terminal, through the JDK's foreign functions, or else through `stty`.
    static org.jline.terminal.Terminal openScreen() throws IOException {
        return TerminalBuilder.builder()
                .system(true)
                .jni(false)
                .dumb(true)
                .graphemeCluster(false)
                .encoding(StandardCharsets.UTF_8)
                .build();
    }

    void run() {
        terminal.err().println("Ingot " + Engine.version() + ". End a statement with ; and type .help for more.");
        for (boolean goOn = true; goOn; ) {
            try {
                goOn = obey(ShellCommand.spelledOut(reader.readLine("ingot> ")));
            } catch (UserInterruptException _) {
                // Ctrl-C at the prompt drops what was typed.
            } catch (EndOfFileException _) {
                return;
            } catch (IngotException | IOException | InvalidPathException failure) {
                terminal.complain(failure.getMessage());
            }
        }
    }

    /// Says whether to go on.
    private boolean obey(String line) throws IOException {
        int columns = reader.getTerminal().getColumns();
        runner.columns = columns > 0 ? columns : ScriptRunner.USUAL_COLUMNS;
        if (!ShellCommand.isCommand(line)) {
            runner.run(line);
            return true;
        }
        String[] words = line.strip().replaceFirst("\\s*;$", "").split("\\s+", 2);
        String argument = words.length > 1 ? words[1].replaceFirst("^(['\"])(.*)\\1$", "$2") : "";
        ShellCommand command = ShellCommand.named(words[0]).orElse(null);
        if (command == null) {
            terminal.complain("There is no command " + words[0] + "; .help lists them.");
        } else if (!command.accepts(argument)) {
            terminal.complain("Usage: " + command.usage());
        } else {
            return obey(command, argument);
        }
        return true;
    }

    private boolean obey(ShellCommand command, String argument) throws IOException {
        switch (command) {
            case HELP -> terminal.err().println(ShellCommand.help());
            case FORMAT -> runner.format = Format.valueOf(argument.toUpperCase(Locale.ROOT));
            case FIT -> runner.fit = argument.equalsIgnoreCase("on");
            case TIMER -> runner.timer = argument.equalsIgnoreCase("on");
            case READ -> runner.run(TextFiles.read(Path.of(argument)));
            case PROFILE -> writeProfile(Path.of(argument));
            case EXIT -> {
                return false;
            }
        }
        return true;
    }

    private void writeProfile(Path file) throws IOException {
        Optional<QueryProfile> profile = Optional.ofNullable(last).flatMap(QueryResult::profile);
        if (profile.isEmpty()) {
            terminal.complain("There is no profile: the last statement that succeeded ran no query.");
        } else {
            TextFiles.writeProfiles(file, List.of(profile.get()));
        }
    }
}
