package dev.ingot.cli;

import dev.ingot.Engine;
import dev.ingot.Query;
import dev.ingot.Session;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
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
                "Runs Spark SQL over tables in memory and Parquet files. Without -c or -f, it reads statements from standard input.",
        footer = {"", "Example:", "  ingot -c \"SELECT count(*) FROM 'data/*.parquet'\""})
final class SqlCommand implements Callable<Integer> {
    private final Terminal terminal;

    @ArgGroup(multiplicity = "0..*")
    List<Script> scripts = new ArrayList<>();

    @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default), csv or json.")
    Format format = Format.TABLE;

    @Mixin
    SettingOptions settings = new SettingOptions();

    SqlCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        try (Engine engine = settings.openEngine();
                Session session = engine.openSession()) {
            if (scripts.isEmpty() && terminal.interactive()) {
                new Prompt(terminal, session, format).run();
            } else if (scripts.isEmpty()) {
                run(session, terminal.in().readAllAsString());
            }
            for (Script script : scripts) {
                run(session, script.read());
            }
        }
        return 0;
    }

    private void run(Session session, String script) throws IOException {
        for (Query query : session.script(script)) {
            format.print(query, terminal.out());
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

        String read() throws IOException {
            try {
                return file == null ? text : Files.readString(file).replaceFirst("^\uFEFF", "");
            } catch (IOException failure) {
                String reason = switch (failure) {
                    case NoSuchFileException _ -> "there is no such file";
                    case CharacterCodingException _ -> "it is not UTF-8 text";
                    default -> failure.toString();
                };
                throw new IOException("cannot read " + file + ": " + reason, failure);
            }
        }
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"Ingot " + Engine.version()};
        }
    }
}
