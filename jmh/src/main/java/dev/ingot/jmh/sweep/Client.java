package dev.ingot.jmh.sweep;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.ingot.IngotException;
import dev.ingot.ResultRow;
import dev.ingot.Session;
import dev.ingot.cli.Format;
import dev.ingot.cli.ScriptRunner;
import dev.ingot.cli.Terminal;
import dev.ingot.cli.tpch.Answer;
import dev.ingot.jmh.race.Contender;
import dev.ingot.jmh.race.JdbcRows;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.StringWriter;
import java.io.Writer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A way into Ingot. All of them reach the session of one JDBC connection, and so the same tables.
enum Client {
    SQL,
    DATAFRAME,
    JDBC,
    /// What `ingot -c` does with a statement, short of starting a process.
    CLI;

    private static final ObjectReader JSON_ROWS =
            new ObjectMapper().readerForListOf(Map.class).with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    /// The text of a query that reduces the rows of another to one.
    static String reducing(String query, String checksum) {
        return "SELECT " + checksum + " AS checksum, count(*) AS size FROM (" + query + ")";
    }

    Contender.Outcome time(Connection connection, String query, String checksum) {
        try {
            Session session = connection.unwrap(Session.class);
            String sql = reducing(query, checksum);
            long start = System.nanoTime();
            List<List<@Nullable Object>> rows = switch (this) {
                case SQL -> Answer.of(session, sql).rows();
                case DATAFRAME ->
                    session.dataFrame(query).selectExpr(checksum, "count(*)").collect().stream()
                            .map(ResultRow::values)
                            .toList();
                case JDBC -> JdbcRows.of(connection, sql);
                case CLI -> printed(session, sql);
            };
            return new Contender.Finished(System.nanoTime() - start, rows, 0);
        } catch (IngotException | SQLException | IOException failure) {
            return new Contender.Failed(String.valueOf(failure.getMessage()));
        }
    }

    private static List<List<@Nullable Object>> printed(Session session, String sql) throws IOException {
        StringWriter out = new StringWriter();
        Terminal terminal =
                new Terminal(new BufferedReader(Reader.nullReader()), out, new PrintWriter(Writer.nullWriter()), false);
        new ScriptRunner(terminal, session, Format.JSON, _ -> {}).run(sql);
        Map<String, @Nullable Object> row = JSON_ROWS
                .<List<Map<String, @Nullable Object>>>readValue(out.toString())
                .getFirst();
        List<@Nullable Object> cells = new ArrayList<>();
        cells.add(row.get("checksum"));
        cells.add(row.get("size"));
        return List.of(cells);
    }
}
