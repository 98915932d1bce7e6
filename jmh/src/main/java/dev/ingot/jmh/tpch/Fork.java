package dev.ingot.jmh.tpch;

import dev.ingot.jmh.race.Machine;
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
import java.util.List;

/// Does some work in a new JVM, which has this one's flags and class path.
final class Fork {
    interface Work<R extends Serializable> extends Serializable {
        R run();
    }

    private Fork() {}

    @SuppressWarnings("unchecked") // the work wrote its own result
    static <R extends Serializable> R run(Work<R> work, String... moreFlags) {
        try {
            Path mailbox = Files.createTempFile("ingot-fork", null);
            try {
                write(mailbox, work);
                List<String> command = new ArrayList<>();
                command.add(Machine.java());
                command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
                command.addAll(List.of(moreFlags));
                command.addAll(List.of(
                        "-cp", System.getProperty("java.class.path"), Fork.class.getName(), mailbox.toString()));
                Process child =
                        new ProcessBuilder(command).redirectErrorStream(true).start();
                String output = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
                if (child.onExit().join().exitValue() != 0) {
                    throw new IllegalStateException("a forked JVM failed:\n" + output);
                }
                return (R) read(mailbox);
            } finally {
                Files.delete(mailbox);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /// The forked JVM, which replaces the work in the file that it is given by the result.
    static void main(String[] arguments) throws IOException {
        Path mailbox = Path.of(arguments[0]);
        write(mailbox, ((Work<?>) read(mailbox)).run());
    }

    private static void write(Path file, Serializable message) throws IOException {
        try (ObjectOutputStream stream = new ObjectOutputStream(Files.newOutputStream(file))) {
            stream.writeObject(message);
        }
    }

    private static Object read(Path file) throws IOException {
        try (ObjectInputStream stream = new ObjectInputStream(Files.newInputStream(file))) {
            return stream.readObject();
        } catch (ClassNotFoundException failure) {
            throw new IOException(failure);
        }
    }
}
