package dev.ingot.jmh.tpch;

import dev.ingot.cli.tpch.TpchQueries;
import dev.ingot.engine.Outcome;
import dev.ingot.jmh.race.Contender;
import dev.ingot.jmh.race.IngotContender;
import dev.ingot.jmh.race.Trial;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// Ingot's first runs. For each round, one new JVM warms up on the even queries and then runs each odd one once, with
/// an empty code cache; a second does the reverse.
final class FreshJvms implements Contender {
    private static final int RECOMPILING_ROUNDS = 4;

    private record Request(Map<String, String> settings, List<String> statements, List<Trial> warmUp, List<Trial> timed)
            implements Serializable {}

    private record Reply(long loadNanos, long loadBytes, Map<Trial, Outcome> outcomes) implements Serializable {}

    private final Map<String, String> settings;
    private final List<String> statements;
    private final List<Trial> trials;
    private final int warmUpRounds;
    private final Map<Trial, Outcome> outcomes = new HashMap<>();
    private Load load = Load.NONE;

    /// Prepares for `trials`, in JVMs that first run `statements` to load every table.
    FreshJvms(Map<String, String> settings, List<String> statements, List<Trial> trials, int warmUpRounds) {
        this.settings = settings;
        this.statements = statements;
        this.trials = trials;
        this.warmUpRounds = warmUpRounds;
    }

    @Override
    public Outcome run(Trial trial) {
        if (!outcomes.containsKey(trial)) {
            int parity = trial.query() % 2;
            List<Trial> warmUp = new ArrayList<>();
            for (int round = -warmUpRounds; round < 0; round++) {
                for (int query = parity + 1; query <= TpchQueries.COUNT; query += 2) {
                    warmUp.add(new Trial(round, query, TpchQueries.text(query)));
                }
            }
            List<Trial> timed = trials.stream()
                    .filter(other -> other.round() == trial.round() && other.query() % 2 == parity)
                    .toList();
            Reply reply = fork(new Request(settings, statements, warmUp, timed));
            load = new Load(reply.loadNanos(), reply.loadBytes());
            outcomes.putAll(reply.outcomes());
        }
        return Objects.requireNonNull(outcomes.remove(trial));
    }

    private static Reply fork(Request request) {
        try {
            Path mailbox = Files.createTempFile("ingot-first-run", null);
            try {
                write(mailbox, request);
                List<String> command = new ArrayList<>();
                command.add(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString());
                command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
                command.addAll(List.of(
                        "-cp", System.getProperty("java.class.path"), FreshJvms.class.getName(), mailbox.toString()));
                Process child =
                        new ProcessBuilder(command).redirectErrorStream(true).start();
                String output = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
                if (child.onExit().join().exitValue() != 0) {
                    throw new IllegalStateException("a forked JVM failed:\n" + output);
                }
                return read(mailbox, Reply.class);
            } finally {
                Files.delete(mailbox);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /// The forked JVM, which replaces the request in the file that it is given by its reply.
    static void main(String[] arguments) throws IOException {
        Path mailbox = Path.of(arguments[0]);
        Request request = read(mailbox, Request.class);
        try (IngotContender ingot = IngotContender.running(request.statements(), request.settings())) {
            for (Trial trial : request.warmUp()) {
                // A JVM that sees many shapes of query has a warm compiler too.
                if (trial.round() % RECOMPILING_ROUNDS == 0) {
                    ingot.clearCodeCache();
                }
                ingot.run(trial);
            }
            Map<Trial, Outcome> outcomes = new HashMap<>();
            for (Trial trial : request.timed()) {
                ingot.clearCodeCache();
                outcomes.put(trial, ingot.run(trial));
            }
            write(mailbox, new Reply(ingot.load().nanos(), ingot.load().bytes(), outcomes));
        }
    }

    private static void write(Path file, Serializable message) throws IOException {
        try (ObjectOutputStream stream = new ObjectOutputStream(Files.newOutputStream(file))) {
            stream.writeObject(message);
        }
    }

    private static <T> T read(Path file, Class<T> type) throws IOException {
        try (ObjectInputStream stream = new ObjectInputStream(Files.newInputStream(file))) {
            return type.cast(stream.readObject());
        } catch (ClassNotFoundException failure) {
            throw new IOException(failure);
        }
    }

    @Override
    public Load load() {
        return load;
    }
}
