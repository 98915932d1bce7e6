package dev.ingot.jmh.soak;

import dev.ingot.Engine;
import dev.ingot.Session;
import dev.ingot.jmh.race.Dataset;
import dev.ingot.jmh.race.Machine;
import dev.ingot.jmh.report.MarkdownTable;
import dev.ingot.jmh.soak.Tally.Event;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/// Keeps one engine busy with many clients, who pause at intervals for the [Gauge]s to be read.
@Command(name = "soak", description = "Mixes queries, inserts, errors and cancellations, and looks for leaks.")
public final class Soak implements Callable<Integer> {
    @Option(names = "--minutes", description = "How long it runs.")
    private double minutes = 30;

    @Option(names = "--clients", description = "The threads that send statements.")
    private int clients = 16;

    @Option(names = "--samples", description = "How often the gauges are read; at least 3.")
    private int samples = 30;

    @Option(names = "--memory-limit", description = "The engine's memory_limit.")
    private String memoryLimit = "64MB";

    @Option(names = "--seed", description = "Chooses the statements.")
    private long seed = 1;

    @Spec
    private @Nullable CommandSpec spec;

    private final Tally tally = new Tally();
    private final Map<Gauge, List<Double>> readings = new EnumMap<>(Gauge.class);

    @Override
    public Integer call() throws IOException, InterruptedException, ExecutionException {
        var commandLine = Objects.requireNonNull(spec).commandLine();
        if (samples < 3 || clients < 1 || !(minutes > 0)) {
            throw new ParameterException(
                    commandLine, "--samples must be at least 3, and --clients and --minutes positive");
        }
        PrintWriter out = commandLine.getOut();
        out.printf("%s clients for %s minutes under a memory limit of %s%n%n", clients, minutes, memoryLimit);
        Path folder = Files.createTempDirectory("ingot-soak");
        try (Engine engine = Engine.builder()
                        .memoryLimit(memoryLimit)
                        .set("file_access", folder.toString())
                        .open();
                Session session = engine.openSession()) {
            load(session, folder);
            soak(engine, session, folder, out);
        } finally {
            Machine.deleteTree(folder);
        }
        return report(out);
    }

    private static void load(Session session, Path folder) {
        session.execute("""
                CREATE TABLE items AS
                SELECT id, id % 10 AS kind, nullif(id * 37 % 101, 5) AS amount, 'Item ' || id % 300 AS name FROM range(1000);
                CREATE TABLE kinds AS SELECT id AS kind, 'k' || id AS label FROM range(8);
                CREATE TABLE events AS SELECT * FROM items LIMIT 0
                """);
        for (String format : List.of("parquet", "csv", "json")) {
            String file = Dataset.literal(folder.resolve("items." + format));
            session.execute("COPY items TO " + file + "; CREATE VIEW in_" + format + " AS SELECT * FROM " + file);
        }
    }

    private void soak(Engine engine, Session session, Path folder, PrintWriter out)
            throws InterruptedException, ExecutionException {
        SplittableRandom random = new SplittableRandom(seed);
        List<Client> users = IntStream.range(0, clients)
                .mapToObj(client -> new Client(engine, folder.resolve(client + ".parquet"), tally, random.split()))
                .toList();
        printRow(
                out,
                Stream.concat(
                        Stream.of("minute", "shapes", "classes"),
                        Stream.of(Gauge.values()).map(Gauge::heading)));
        long start = System.nanoTime();
        try (ExecutorService threads = Executors.newFixedThreadPool(clients)) {
            for (int sample = 1; sample <= samples; sample++) {
                long end = start + (long) (minutes * TimeUnit.MINUTES.toNanos(1) * sample / samples);
                long inserts = tally.count(Event.INSERT);
                for (Future<?> user : users.stream()
                        .map(client -> threads.submit(() -> client.actUntil(end)))
                        .toList()) {
                    user.get();
                }
                emptyEvents(session, (tally.count(Event.INSERT) - inserts) * Client.INSERTED_ROWS);
                sample(engine, (System.nanoTime() - start) / 60e9, out);
            }
        }
    }

    private void emptyEvents(Session session, long inserted) {
        long found = session.table("events").count();
        if (found != inserted) {
            tally.addFault(inserted + " rows were inserted, but the table has " + found);
        }
        session.execute("TRUNCATE TABLE events");
    }

    private void sample(Engine engine, double minute, PrintWriter out) {
        System.gc();
        List<Object> row =
                new ArrayList<>(List.of(MarkdownTable.figure(minute), tally.shapes(), engine.compiledClasses()));
        for (Gauge gauge : Gauge.values()) {
            double reading = gauge.read(engine);
            readings.computeIfAbsent(gauge, _ -> new ArrayList<>()).add(reading);
            row.add(String.format(Locale.ROOT, "%.0f", reading));
        }
        printRow(out, row.stream());
    }

    /// Rows are printed as they come, so their width is fixed.
    private static void printRow(PrintWriter out, Stream<?> cells) {
        out.println(cells.map("%14s"::formatted).collect(Collectors.joining()));
        out.flush();
    }

    private int report(PrintWriter out) {
        out.println();
        MarkdownTable events = new MarkdownTable("Event", "Count");
        for (Event event : Event.values()) {
            events.add(event.name().toLowerCase(Locale.ROOT).replace('_', ' '), tally.count(event));
        }
        events.print(out);
        List<String> faults = new ArrayList<>(tally.faults());
        readings.forEach((gauge, values) -> {
            if (gauge.grows(values)) {
                faults.add("not flat: " + gauge.heading());
            }
        });
        out.println(faults.isEmpty() ? "Every gauge is flat, and no statement went wrong." : String.join("\n", faults));
        out.flush();
        return faults.isEmpty() ? 0 : 1;
    }
}
