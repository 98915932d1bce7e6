import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;

/// Runs Spark in local mode for SparkContender, until that ends it. The arguments are the number of threads, and then
/// statements to run first. Each query on stdin is answered on stdout by its rows and nanoseconds, or by an error.
final class SparkDriver {
    static void main(String[] arguments) throws IOException, ClassNotFoundException {
        System.setOut(System.err);
        String threads = arguments[0];
        try (SparkSession spark = SparkSession.builder()
                .master("local[" + threads + "]")
                .config("spark.ui.enabled", false)
                .config("spark.log.level", "ERROR")
                // The default of 200 is meant for a cluster.
                .config("spark.sql.shuffle.partitions", threads)
                .getOrCreate()) {
            List.of(arguments).subList(1, arguments.length).forEach(spark::sql);
            ObjectOutputStream replies = new ObjectOutputStream(new FileOutputStream(FileDescriptor.out));
            ObjectInputStream requests = new ObjectInputStream(System.in);
            while (true) {
                answer(spark, (String) requests.readObject(), replies);
                replies.flush();
            }
        }
    }

    private static void answer(SparkSession spark, String sql, ObjectOutputStream replies) throws IOException {
        long start = System.nanoTime();
        List<List<Object>> rows;
        try {
            rows = spark.sql(sql).collectAsList().stream()
                    .map(row ->
                            IntStream.range(0, row.length()).mapToObj(row::get).toList())
                    .toList();
        } catch (Exception failure) { // Scala throws checked exceptions without declaring them.
            replies.writeObject(failure.toString());
            return;
        }
        long nanos = System.nanoTime() - start;
        replies.writeObject(rows);
        replies.writeLong(nanos);
    }
}
