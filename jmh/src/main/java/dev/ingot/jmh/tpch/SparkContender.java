package dev.ingot.jmh.tpch;

import dev.ingot.engine.Outcome;
import dev.ingot.jmh.race.Contender;
import dev.ingot.jmh.race.Trial;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Spark in a child JVM, which runs the resource `SparkDriver.java` from source. So the build needs nothing of Spark,
/// and Spark sees none of Ingot's libraries.
final class SparkContender implements Contender {
    private static final String DRIVER = "SparkDriver.java";

    /// The packages of `java.base` that Spark reaches into.
    private static final List<String> OPENED = List.of(
            "java.lang",
            "java.lang.invoke",
            "java.lang.reflect",
            "java.io",
            "java.net",
            "java.nio",
            "java.util",
            "java.util.concurrent",
            "java.util.concurrent.atomic",
            "jdk.internal.ref",
            "sun.nio.ch",
            "sun.nio.cs",
            "sun.util.calendar");

    private final Path folder;
    private final Process child;
    private final ObjectOutputStream requests;
    private final ObjectInputStream replies;

    private SparkContender(Path folder, Process child) throws IOException {
        this.folder = folder;
        this.child = child;
        requests = new ObjectOutputStream(child.getOutputStream());
        replies = new ObjectInputStream(child.getInputStream());
    }

    /// Starts Spark, which first runs `statements`.
    static SparkContender start(String classPath, int threads, List<String> statements) {
        try (InputStream source = Objects.requireNonNull(SparkContender.class.getResourceAsStream(DRIVER))) {
            Path folder = Files.createTempDirectory("ingot-spark");
            Files.copy(source, folder.resolve(DRIVER));
            List<String> command = new ArrayList<>();
            command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
            OPENED.forEach(name -> command.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
            // The JVM's own warnings go to stdout unless told otherwise, where they would spoil the replies.
            command.addAll(List.of(
                    "--enable-native-access=ALL-UNNAMED",
                    "--sun-misc-unsafe-memory-access=allow",
                    "-Xlog:disable",
                    "-Xlog:all=warning:stderr"));
            command.addAll(List.of("-cp", classPath, folder.resolve(DRIVER).toString(), Integer.toString(threads)));
            command.addAll(statements);
            ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
            builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
            builder.environment().put("SPARK_LOCAL_HOSTNAME", "localhost");
            return open(folder, builder);
        } catch (IOException failure) {
            throw new UncheckedIOException("Spark did not start; see its messages above", failure);
        }
    }

    private static SparkContender open(Path folder, ProcessBuilder builder) throws IOException {
        try {
            return new SparkContender(folder, builder.start());
        } catch (IOException failure) {
            delete(folder);
            throw failure;
        }
    }

    @Override
    @SuppressWarnings("unchecked") // The driver writes lists of cells.
    public Outcome run(Trial trial) {
        try {
            requests.writeObject(trial.sql());
            requests.flush();
            Object reply = replies.readObject();
            return reply instanceof String reason
                    ? new Failed(reason)
                    : new Finished(replies.readLong(), (List<List<@Nullable Object>>) reply, 0);
        } catch (IOException | ClassNotFoundException failure) {
            return new Failed("its JVM did not reply: " + failure);
        }
    }

    @Override
    public void close() {
        child.destroy();
        child.onExit().join();
        try {
            delete(folder);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static void delete(Path folder) throws IOException {
        Files.delete(folder.resolve(DRIVER));
        Files.delete(folder);
    }
}
