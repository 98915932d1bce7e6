import dev.ingot.Engine;
import dev.ingot.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/// Loads the tables that ExportTpch wrote, and checks the answer of each query.
class Tpch {
    void main() throws IOException {
        try (Engine engine = Engine.open();
                Session session = engine.openSession()) {
            for (String table : "customer lineitem nation orders part partsupp region supplier".split(" ")) {
                session.read(Path.of(table + ".parquet")).saveAsTable(table);
            }
            for (int query = 1; query <= 22; query++) {
                String answer = session.sql(Files.readString(Path.of(query + ".sql")))
                        .collect()
                        .toString();
                if (!answer.equals(Files.readString(Path.of(query + ".txt")))) {
                    throw new AssertionError("Q" + query + " gave " + answer);
                }
            }
        }
        IO.println("TPC-H's 22 answers are the same without JVM flags.");
    }
}
