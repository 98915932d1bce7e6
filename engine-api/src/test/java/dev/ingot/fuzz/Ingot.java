package dev.ingot.fuzz;

import dev.ingot.Engine;
import dev.ingot.IngotException;
import dev.ingot.Query;
import dev.ingot.QueryResult;
import dev.ingot.Ration;
import dev.ingot.Session;
import dev.ingot.fuzz.Variants.Setting;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;

/// The engine under test, with each table in its encoding, and beside it the same engine at its plainest.
final class Ingot implements AutoCloseable {
    private static final int PATIENCE_SECONDS = Integer.getInteger("fuzz.patience", 60);

    private final Ration ration = new Ration(Engine.builder().threads(1));
    private final Engine engine = ration.engine();
    private final Session session = engine.openSession();
    private final Map<String, String> defaults = new HashMap<>();
    private final BufferAllocator arrow = new RootAllocator();

    /// It reads files, of which nothing is guaranteed, and runs no rule that it can do without.
    private final Session plain = engine.openSession();

    Ingot() {
        plain.execute("SET optional_rules = false; SET adaptive = false");
        session.sql("SET")
                .collect()
                .forEach(row -> defaults.put(
                        (String) row.values().get(0), (String) row.values().get(1)));
    }

    /// Makes a table of a file's rows, in place of any of its name.
    void load(Table table, Path file) {
        String name = table.name();
        String rows = "SELECT * FROM '" + file + "'";
        plain.register(name, file);
        session.execute(session.tables().stream()
                .filter(known -> known.name().equals(name))
                .map(known -> "DROP " + (known.isView() ? "VIEW " : "TABLE ") + name)
                .findFirst()
                .orElse(""));
        switch (table.encoding()) {
            case LOADED -> session.execute("CREATE TABLE " + name + " AS " + rows);
            case INSERTED -> {
                int most = table.rows() * 3 / 4;
                session.execute("CREATE TABLE %1$s AS %2$s LIMIT %3$d; INSERT INTO %1$s %2$s OFFSET %3$d"
                        .formatted(name, rows, most));
            }
            case ARROW -> registerBatches(name, rows);
            case DUCKDB_PARQUET -> session.register(name, file);
            case INGOT_PARQUET -> {
                Path copy = file.resolveSibling("copy-" + file.getFileName());
                session.execute("COPY (" + rows + ") TO '" + copy + "'");
                session.register(name, copy);
            }
        }
    }

    private void registerBatches(String name, String rows) {
        List<VectorSchemaRoot> batches = new ArrayList<>();
        try (QueryResult result = session.sql(rows).run(arrow)) {
            do {
                // The first batch stays empty.
                VectorSchemaRoot source = result.getVectorSchemaRoot();
                batches.add(VectorSchemaRoot.create(source.getSchema(), arrow));
                try (var buffers = new VectorUnloader(source).getRecordBatch()) {
                    new VectorLoader(batches.getLast()).load(buffers);
                }
            } while (result.loadNextBatch());
        }
        session.register(name, batches);
        batches.forEach(VectorSchemaRoot::close);
    }

    Answer ask(String query, List<Setting> settings) {
        if (settings.isEmpty()) {
            return ask(session, query);
        }
        Setting first = settings.getFirst();
        List<Setting> rest = settings.subList(1, settings.size());
        if (first.key().equals(Setting.RATION)) {
            return ration.within(Long.parseLong(first.value()), () -> ask(query, rest));
        }
        session.set(first.key(), first.value());
        Answer answer = ask(query, rest);
        session.set(first.key(), defaults.get(first.key()));
        return answer;
    }

    long spillWrites() {
        return ration.spillWrites();
    }

    Answer askPlainly(String query) {
        return ask(plain, query);
    }

    private Answer ask(Session asked, String sql) {
        long held = engine.memoryInUse();
        Query query = asked.sql(sql);
        Thread asker = Thread.currentThread();
        var deadline = new CompletableFuture<Boolean>().completeOnTimeout(true, PATIENCE_SECONDS, TimeUnit.SECONDS);
        CompletableFuture<String> stuck = deadline.thenApply(_ -> {
            String place = top(asker.getStackTrace());
            query.cancel();
            return place;
        });
        Answer answer = read(query);
        if (!deadline.cancel(false)) {
            return new Answer.Failure("XX000", "no answer in time" + stuck.join());
        }
        long leaked = engine.memoryInUse() - held;
        return leaked == 0 ? answer : new Answer.Failure("XX000", "leaked " + leaked + " bytes");
    }

    private static Answer read(Query query) {
        try (QueryResult result = query.run()) {
            List<String> lines = new ArrayList<>();
            Object[] cells = new Object[result.columns().size()];
            while (result.loadNextBatch()) {
                for (int row = 0; row < result.rowCount(); row++) {
                    for (int column = 0; column < cells.length; column++) {
                        cells[column] = result.value(column, row);
                    }
                    lines.add(Answer.text(Arrays.asList(cells)));
                }
            }
            return new Answer.Rows(lines);
        } catch (IngotException failure) {
            return new Answer.Failure(
                    failure.sqlState(), failure.reason() + (failure.sqlState().equals("XX000") ? origin(failure) : ""));
        }
    }

    private static String origin(Throwable failure) {
        return failure.getCause() == null ? top(failure.getStackTrace()) : origin(failure.getCause());
    }

    private static String top(StackTraceElement[] stack) {
        return "\n" + Arrays.stream(stack).limit(12).toList();
    }

    @Override
    public void close() {
        engine.close();
        arrow.close();
        if (engine.memoryInUse() != 0) {
            throw new IllegalStateException("the closed engine holds " + engine.memoryInUse() + " bytes");
        }
    }
}
