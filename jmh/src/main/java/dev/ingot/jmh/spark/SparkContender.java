package dev.ingot.jmh.spark;

import dev.ingot.jmh.race.Contender;
import dev.ingot.jmh.race.Trial;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// An application that `spark-submit` runs in a child JVM. The resource `SparkDriver.java` is its other end.
final class SparkContender implements Contender {
    /// Takes part in the queries.
    interface Observer {
        /// Whether an executor is to die in the middle of a trial.
        boolean kills(Trial trial);

        void kill(Trial trial, String executor);

        /// Notes how many operators the plug-in took, and why it left each of the others.
        void covered(Trial trial, int taken, List<String> left);
    }

    private final Process child;
    private final Observer observer;
    private final ObjectOutputStream requests;
    private final ObjectInputStream replies;

    private SparkContender(Process child, Observer observer) throws IOException {
        this.child = child;
        this.observer = observer;
        requests = new ObjectOutputStream(child.getOutputStream());
        replies = new ObjectInputStream(child.getInputStream());
    }

    /// Starts Spark, which first runs `statements`.
    static SparkContender start(
            SparkHome home, Map<String, String> configuration, List<String> statements, Observer observer) {
        List<String> arguments = new ArrayList<>(List.of("--class", SparkHome.DRIVER));
        configuration.forEach((key, value) -> arguments.addAll(List.of("--conf", key + "=" + value)));
        arguments.add("spark-internal");
        arguments.addAll(statements);
        try {
            return new SparkContender(home.start("SparkSubmit", arguments, ProcessBuilder.Redirect.PIPE), observer);
        } catch (IOException failure) {
            throw new UncheckedIOException("Spark did not start; see its messages above", failure);
        }
    }

    @Override
    @SuppressWarnings("unchecked") // The driver writes lists of cells, and of reasons.
    public Outcome run(Trial trial) {
        try {
            requests.writeObject(trial.sql());
            requests.writeBoolean(observer.kills(trial));
            requests.flush();
            if (observer.kills(trial) && replies.readObject() instanceof String executor) {
                observer.kill(trial, executor);
            }
            Object reply = replies.readObject();
            if (reply instanceof String reason) {
                return new Failed(reason);
            }
            long nanos = replies.readLong();
            observer.covered(trial, replies.readInt(), (List<String>) replies.readObject());
            return new Finished(nanos, (List<List<@Nullable Object>>) reply, 0);
        } catch (IOException | ClassNotFoundException failure) {
            return new Failed("its JVM did not reply: " + failure);
        }
    }

    /// Asks Spark to stop, so that a cluster has its cores back for the next application.
    @Override
    public void close() {
        try (requests) {
            requests.writeObject(null);
        } catch (IOException _) {
            child.destroy();
        }
        child.onExit().join();
    }
}
