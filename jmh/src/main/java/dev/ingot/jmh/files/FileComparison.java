package dev.ingot.jmh.files;

import dev.ingot.jmh.race.Dataset;
import dev.ingot.jmh.race.DuckDbContender;
import dev.ingot.jmh.race.Entrant;
import dev.ingot.jmh.race.IngotContender;
import dev.ingot.jmh.race.Race;
import dev.ingot.jmh.race.RaceCommand;
import dev.ingot.jmh.race.Report;
import dev.ingot.jmh.race.Trial;
import dev.ingot.jmh.report.MarkdownTable;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/// Races Ingot against DuckDB on files of sales. Every timed read opens its file afresh, and works out its types.
@Command(
        name = "files",
        description = "Times reading CSV, JSON and Parquet, and writing CSV and Parquet, on Ingot and DuckDB.")
public final class FileComparison extends RaceCommand {
    /// Each knows about how many bytes a row takes as text.
    enum Operation {
        READ_CSV("csv", 96),
        READ_JSON("json", 206),
        READ_PARQUET("parquet", 96),
        WRITE_CSV("csv", 96),
        WRITE_PARQUET("parquet", 96);

        private final String extension;
        private final int rowBytes;

        Operation(String extension, int rowBytes) {
            this.extension = extension;
            this.rowBytes = rowBytes;
        }
    }

    private static final String SALES = """
            SELECT i AS id, (hash(i, 1) % 200000)::BIGINT AS customer, (1 + hash(i, 2) % 50)::BIGINT AS quantity,
                (hash(i, 3) % 10000000) / 100 AS price, (hash(i, 4) % 11) / 100 AS discount,
                DATE '2020-01-01' + (hash(i, 5) % 2000)::INT AS ordered, DATE '2020-01-03' + (hash(i, 6) % 2000)::INT AS shipped,
                ['open', 'paid', 'returned'][1 + (hash(i, 7) % 3)::INT] AS status,
                ['air', 'rail', 'ship', 'truck', 'courier'][1 + (hash(i, 8) % 5)::INT] AS carrier, hash(i, 9) % 4 = 0 AS gift,
                CASE WHEN hash(i, 10) % 10 = 0 THEN 'fragile, ' ELSE '' END || 'note ' || left(md5(i::VARCHAR), 8 + (hash(i, 11) % 24)::INT) AS note""";
    private static final String EVERY_COLUMN =
            "SELECT count(*), sum(id), sum(customer), sum(quantity), max(price), max(discount), min(ordered), max(shipped), max(status), min(carrier), count(CASE WHEN gift THEN 1 END), max(note) FROM ";

    /// A small file is read so much more often, for the JIT to see as much of it.
    private static final int WARM_UP_MEGABYTES = 200;

    @Option(names = "--megabytes", split = ",", paramLabel = "N", description = "The sizes of the rows as text.")
    private List<Integer> sizes = List.of(1, 1000);

    @Option(names = "--operations", split = ",", paramLabel = "NAME", description = "Some of ${COMPLETION-CANDIDATES}.")
    private List<Operation> operations = List.of(Operation.values());

    private final MarkdownTable written = new MarkdownTable("Written", "DuckDB MB", "Ingot MB", "Ingot / DuckDB");

    public FileComparison() {
        super(1, 3);
    }

    @Override
    protected List<Race> measure(PrintWriter out) throws IOException {
        require(sizes.stream().allMatch(size -> size > 0), "--megabytes must be positive");
        out.printf("Files, %s threads, median of %s runs%n%n", threads, runs);
        List<Race> races = new ArrayList<>();
        for (Operation operation : operations) {
            for (int megabytes : sizes) {
                long rows = megabytes * 1_000_000L / operation.rowBytes;
                Dataset dataset = new Dataset(data.resolve("sales-" + rows), List.of("sales"));
                dataset.writeOnce("sales", _ -> {}, SALES + " FROM range(" + rows + ") AS t (i)");
                String name = operation.name().toLowerCase(Locale.ROOT).replace('_', ' ') + ", " + megabytes + " MB";
                int rounds = warmUp * Math.ceilDiv(WARM_UP_MEGABYTES, megabytes);
                boolean reads = operation != Operation.WRITE_CSV && operation != Operation.WRITE_PARQUET;
                races.add(
                        reads
                                ? read(name, dataset.converted("sales", operation.extension), rounds)
                                : write(name, dataset, operation, rounds));
            }
        }
        new Report(races, out).printQueries("DuckDB");
        out.println();
        written.print(out);
        return races;
    }

    private Race read(String name, String file, int rounds) {
        Race race = new Race(
                query -> name + (query == 0 ? ", all columns" : ", two columns"),
                new Entrant("Ingot", rounds, () -> IngotContender.running(List.of(), settings)),
                List.of(new Entrant("DuckDB", warmUp, () -> DuckDbContender.running(List.of(), threads))));
        race.runInterleaved(Trial.rounds(
                rounds,
                runs,
                List.of(0, 1),
                query -> query == 0
                        ? EVERY_COLUMN + file
                        : "SELECT status, sum(quantity) FROM " + file + " GROUP BY status ORDER BY status"));
        return race;
    }

    private Race write(String name, Dataset dataset, Operation operation, int rounds) throws IOException {
        Path ours = dataset.folder().resolve("ingot." + operation.extension);
        Path theirs = dataset.folder().resolve("duckdb." + operation.extension);
        List<String> load = dataset.create("TABLE", dataset.tables());
        Race race = new Race(
                _ -> name,
                new Entrant("Ingot", rounds, () -> new Copier(IngotContender.running(load, settings), ours, threads)),
                List.of(new Entrant(
                        "DuckDB", warmUp, () -> new Copier(DuckDbContender.running(load, threads), theirs, threads))));
        race.runInterleaved(Trial.rounds(rounds, runs, List.of(0), _ -> EVERY_COLUMN));
        if (Files.exists(ours) && Files.exists(theirs)) {
            written.add(
                    name,
                    Files.size(theirs) / 1e6,
                    Files.size(ours) / 1e6,
                    (double) Files.size(ours) / Files.size(theirs));
        }
        Files.deleteIfExists(ours);
        Files.deleteIfExists(theirs);
        return race;
    }
}
