package dev.ingot.jmh.tpch;

import dev.ingot.jmh.race.Dataset;
import dev.ingot.jmh.race.DuckDbStorage;
import dev.ingot.jmh.race.Race;
import dev.ingot.jmh.race.RaceCommand;
import dev.ingot.jmh.race.Report;
import dev.ingot.jmh.race.Trial;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/// Races Ingot against DuckDB on windows and range joins over TPC-H's loaded tables. Each query reduces its rows to a
/// checksum that ties in the order cannot change.
@Command(name = "windows", description = "Times window functions and range joins, on Ingot and DuckDB.")
public final class WindowComparison extends RaceCommand {
    private record Case(String name, String sql) {}

    private static final String ROW = "l_orderkey, l_linenumber";
    private static final List<Case> CASES = List.of(
            window("row_number, tiny partitions", "row_number() OVER (PARTITION BY l_orderkey ORDER BY l_shipdate)"),
            window("rank, many partitions", "rank() OVER (PARTITION BY l_partkey ORDER BY l_extendedprice DESC)"),
            window("rank, one partition", "rank() OVER (ORDER BY l_extendedprice)"),
            window("running sum", "sum(l_quantity) OVER (PARTITION BY l_suppkey ORDER BY l_shipdate)"),
            window("running sum, one partition", "sum(l_quantity) OVER (ORDER BY " + ROW + ")"),
            window("partition total", "sum(l_quantity) OVER (PARTITION BY l_partkey)"),
            window("lag", "lag(l_quantity) OVER (PARTITION BY l_suppkey ORDER BY " + ROW + ")"),
            window(
                    "moving max",
                    "max(l_quantity) OVER (PARTITION BY l_shipmode ORDER BY " + ROW + " ROWS 100 PRECEDING)"),
            window(
                    "30-day sum",
                    "sum(l_quantity) OVER (PARTITION BY l_suppkey ORDER BY l_shipdate RANGE INTERVAL 30 DAYS PRECEDING)"),
            new Case("top 3 of each partition", """
                    SELECT sum(l_extendedprice) FROM (SELECT l_extendedprice FROM lineitem
                    QUALIFY row_number() OVER (PARTITION BY l_suppkey ORDER BY l_extendedprice DESC) <= 3)"""),
            new Case("band join", """
                    SELECT count(*) FROM orders JOIN supplier
                    ON o_totalprice BETWEEN s_acctbal * 40 AND s_acctbal * 40 + 50"""),
            new Case("overlap join", """
                    SELECT count(*) FROM orders a JOIN orders b
                    ON a.o_totalprice < b.o_totalprice + 0.2 AND b.o_totalprice < a.o_totalprice + 0.2"""));

    @Option(names = "--scale", description = "TPC-H's scale factor.")
    private double scale = 1;

    @Option(names = "--queries", split = ",", paramLabel = "N", description = "Some of the queries, counted from 1.")
    private List<Integer> queries =
            IntStream.rangeClosed(1, CASES.size()).boxed().toList();

    @Option(names = "--duckdb", description = DuckDbStorage.DESCRIPTION)
    private DuckDbStorage duckDb = DuckDbStorage.BEST;

    public WindowComparison() {
        super(8, 3);
    }

    @Override
    protected List<Race> measure(PrintWriter out) {
        require(
                queries.stream().allMatch(query -> query >= 1 && query <= CASES.size()),
                "--queries must be from 1 to " + CASES.size());
        out.printf(
                "Windows and range joins, TPC-H scale %s, loaded, %s threads, median of %s runs%n%n",
                scale, threads, runs);
        Dataset dataset = TpchDatasets.standard(data, scale);
        List<String> tables = List.of("lineitem", "orders", "supplier");
        Race race = new Race(
                query -> CASES.get(query - 1).name(),
                ingot(dataset.create("TABLE", tables)),
                duckDb.loading(dataset, tables, threads));
        race.runInterleaved(Trial.rounds(
                warmUp, runs, queries, query -> CASES.get(query - 1).sql()));
        new Report(List.of(race), out).printQueries("DuckDB");
        return List.of(race);
    }

    private static Case window(String name, String call) {
        return new Case(name, "SELECT CAST(sum(w) AS DECIMAL(38, 2)) FROM (SELECT " + call + " AS w FROM lineitem)");
    }
}
