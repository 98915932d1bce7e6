package dev.ingot.cli;

import dev.ingot.IngotException;
import dev.ingot.cli.tpcds.TpcdsCommand;
import dev.ingot.cli.tpch.TpchCommand;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import picocli.CommandLine;

/// The entry point of `ingot.jar`.
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        loadVectorApi();
        // System.out would hide a closed pipe, and an endless result would then run for ever.
        Terminal terminal = new Terminal(
                new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)),
                new BufferedWriter(
                        new OutputStreamWriter(new FileOutputStream(FileDescriptor.out), StandardCharsets.UTF_8)),
                new PrintWriter(System.err, true, StandardCharsets.UTF_8),
                Optional.ofNullable(System.console())
                        .filter(Console::isTerminal)
                        .isPresent());
        System.exit(run(terminal, arguments));
    }

    /// Returns the exit status: 0, 1 for a failure, or 2 for arguments that make no sense.
    static int run(Terminal terminal, String... arguments) {
        return new CommandLine(new SqlCommand(terminal))
                .addSubcommand(new TpchCommand(terminal))
                .addSubcommand(new TpcdsCommand(terminal))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setExecutionStrategy(Main::runLastCommand)
                .setOut(new PrintWriter(terminal.out(), true))
                .setErr(terminal.err())
                .setExecutionExceptionHandler((failure, _, _) -> {
                    if (!(failure instanceof IngotException || failure instanceof IOException)) {
                        throw failure;
                    }
                    terminal.complain(failure.getMessage());
                    return CommandLine.ExitCode.SOFTWARE;
                })
                .execute(arguments);
    }

    /// Only the last command runs, so options that stand before it would be dropped.
    private static int runLastCommand(CommandLine.ParseResult parsed) {
        if (parsed.hasSubcommand() && !parsed.matchedOptions().isEmpty()) {
            throw new CommandLine.ParameterException(
                    parsed.commandSpec().commandLine(),
                    "Options go after the command, as in: ingot tpch --set threads=1");
        }
        return new CommandLine.RunLast().execute(parsed);
    }

    /// Does what `--add-modules jdk.incubator.vector` does, but without its warning and under plain `java -jar`. The
    /// jar's manifest exports the package that this needs.
    private static void loadVectorApi() {
        try {
            Class.forName("jdk.internal.module.Modules")
                    .getMethod("loadModule", String.class)
                    .invoke(null, "jdk.incubator.vector");
        } catch (ReflectiveOperationException _) {
            // The engine runs without it, and says which flag is missing.
        }
    }
}
