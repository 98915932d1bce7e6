import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorRemoved;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;

/// Runs queries for SparkContender, until that ends it. The arguments are statements to run first. Each query on stdin
/// is answered on stdout by its rows, its nanoseconds and the plug-in's share of its operators, or by an error.
public final class SparkDriver {
    private final SparkSession spark = SparkSession.builder().getOrCreate();
    private final ObjectOutputStream replies;

    private SparkDriver(ObjectOutputStream replies) {
        this.replies = replies;
    }

    public static void main(String[] statements) throws Exception {
        System.setOut(System.err);
        SparkDriver driver = new SparkDriver(new ObjectOutputStream(new FileOutputStream(FileDescriptor.out)));
        List.of(statements).forEach(driver.spark::sql);
        ObjectInputStream requests = new ObjectInputStream(System.in);
        // A null ends the application.
        while (requests.readObject() instanceof String sql) {
            driver.answer(sql, requests.readBoolean());
            driver.replies.flush();
        }
        driver.spark.stop();
    }

    private void answer(String sql, boolean kill) throws IOException, ReflectiveOperationException, TimeoutException {
        Victim victim = new Victim();
        if (kill) {
            spark.sparkContext().addSparkListener(victim);
        }
        long start = System.nanoTime();
        Dataset<Row> query = null;
        Object reply;
        try {
            query = spark.sql(sql);
            reply = query.collectAsList().stream()
                    .map(row ->
                            IntStream.range(0, row.length()).mapToObj(row::get).toList())
                    .toList();
        } catch (Exception failure) { // Scala throws checked exceptions without declaring them.
            reply = failure.toString();
        }
        long nanos = System.nanoTime() - start;
        if (kill && !victim.died() && !(reply instanceof String)) {
            reply = "it was over before an executor died; take a larger scale";
        }
        replies.writeObject(reply);
        if (!(reply instanceof String)) {
            replies.writeLong(nanos);
            writeCoverage(query.queryExecution().executedPlan());
        }
    }

    /// By reflection, since only `--jars` brings the plug-in.
    private void writeCoverage(SparkPlan plan) throws IOException, ReflectiveOperationException {
        if (!spark.conf().contains("spark.sql.extensions")) {
            replies.writeInt(0);
            replies.writeObject(List.of());
            return;
        }
        Class<?> type = Thread.currentThread().getContextClassLoader().loadClass("dev.ingot.spark.Coverage");
        Object coverage = type.getMethod("of", SparkPlan.class).invoke(null, plan);
        replies.writeInt((Integer) type.getMethod("taken").invoke(coverage));
        List<?> left = (List<?>) type.getMethod("left").invoke(coverage);
        replies.writeObject(left.stream().map(Object::toString).toList());
    }

    /// Names the first executor to have written a part of a shuffle, which its death takes with it.
    private final class Victim extends SparkListener {
        private final CompletableFuture<String> named = new CompletableFuture<>();
        private volatile boolean removed;

        @Override
        public void onTaskEnd(SparkListenerTaskEnd end) {
            if (end.taskType().equals("ShuffleMapTask") && end.taskInfo().successful()) {
                name(end.taskInfo().executorId());
            }
        }

        @Override
        public void onExecutorRemoved(SparkListenerExecutorRemoved event) {
            removed |= event.executorId().equals(named.getNow(null));
        }

        boolean died() throws TimeoutException {
            spark.sparkContext().listenerBus().waitUntilEmpty();
            spark.sparkContext().removeSparkListener(this);
            name(null);
            return removed;
        }

        private void name(String executor) {
            if (named.complete(executor)) {
                try {
                    replies.writeObject(executor);
                    replies.flush();
                } catch (IOException failure) {
                    throw new UncheckedIOException(failure);
                }
            }
        }
    }
}
