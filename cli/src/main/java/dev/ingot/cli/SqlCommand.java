package dev.ingot.cli;

import dev.ingot.Engine;
import dev.ingot.QueryProfile;
import dev.ingot.QueryResult;
import dev.ingot.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/// `ingot`: runs the SQL of its arguments, or else of standard input.
@Command(
        name = "ingot",
        mixinStandardHelpOptions = true,
        versionProvider = SqlCommand.Version.class,
        sortOptions = false,
        description =
                "Runs Spark SQL over tables in memory and Parquet, CSV, JSON and Arrow files. Without -c or -f, it"
                        + " opens a shell, or runs standard input if that is not a terminal.",
        footer = {
            "",
            "Environment:",
            "  INGOT_HISTORY  The shell's history file (~/.ingot_history); empty for none.",
            "  NO_COLOR       Turns the shell's highlighting off.",
            "  JAVA_OPTS      More flags for the launcher's JVM.",
            "",
            "Example:",
            "  ingot -c \"SELECT count(*) FROM 'data/*.parquet'\""
        })
final class SqlCommand implements Callable<Integer> {
    private final Terminal terminal;
    private final List<QueryProfile> profiles = new ArrayList<>();

    @ArgGroup(multiplicity = "0..*")
    List<Script> scripts = new ArrayList<>();

    @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default), csv or json.")
    Format format = Format.TABLE;

    @Option(names = "--timer", description = "Print each statement's time, as the shell does.")
    boolean timer;

    @Option(
            names = "--profile",
            paramLabel = "FILE",
            description = "Write an HTML page with each query's plan, timeline and generated Java.")
    @Nullable
    Path profile;

    @Mixin
    SettingOptions settings = new SettingOptions();

    SqlCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        try (Engine engine = settings.openEngine();
                Session session = engine.openSession()) {
            // A path that cannot be written is best known before the work.
            writeProfiles();
            try {
                run(session);
            } finally {
                writeProfiles();
            }
        }
        return 0;
    }

    private void run(Session session) throws IOException {
        if (scripts.isEmpty() && terminal.interactive()) {
            try (org.jline.terminal.Terminal screen = Shell.openScreen()) {
                new Shell(terminal, screen, session, format, History.location(), this::keepProfile).run();
            }
            return;
        }
        ScriptRunner runner = new ScriptRunner(terminal, session, format, this::keepProfile);
        runner.timer = timer;
        String input = scripts.isEmpty() ? terminal.in().readAllAsString() : "";
        try (var _ = new CancelAtExit(runner)) {
            if (scripts.isEmpty()) {
                runner.run(input);
            }
            for (Script script : scripts) {
                runner.run(script.file == null ? script.text : TextFiles.read(script.file));
            }
        }
    }

    private void keepProfile(QueryResult result) {
        if (profile != null) {
            result.profile().ifPresent(profiles::add);
        }
    }

    private void writeProfiles() throws IOException {
        if (profile != null) {
            TextFiles.writeProfiles(profile, profiles);
        }
    }

    /// One `-c` or `-f`.
    static final class Script {
        @Option(
                names = {"-c", "--command"},
                paramLabel = "SQL",
                description = "Run statements, separated by semicolons.")
        String text = "";

        @Option(
                names = {"-f", "--file"},
                paramLabel = "FILE",
                description = "Run the statements in a UTF-8 file.")
        @Nullable
        Path file;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"Ingot " + Engine.version()};
        }
    }
}
