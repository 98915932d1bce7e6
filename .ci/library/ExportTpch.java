import dev.ingot.Engine;
import dev.ingot.Session;
import dev.ingot.cli.tpch.TpchData;
import dev.ingot.cli.tpch.TpchQueries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

/// Writes TPC-H's tables, queries and answers into a folder.
class ExportTpch {
    void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        try (BufferAllocator allocator = new RootAllocator();
                TpchData data = TpchData.generate(0.01, allocator, _ -> {});
                Engine engine = Engine.open();
                Session session = engine.openSession()) {
            data.load(session);
            for (String table : data.tables().keySet()) {
                session.execute("COPY (TABLE %s) TO '%s'".formatted(table, folder.resolve(table + ".parquet")));
            }
            for (int query = 1; query <= TpchQueries.COUNT; query++) {
                String sql = TpchQueries.text(query);
                Files.writeString(folder.resolve(query + ".sql"), sql);
                Files.writeString(
                        folder.resolve(query + ".txt"),
                        session.sql(sql).collect().toString());
            }
        }
    }
}
