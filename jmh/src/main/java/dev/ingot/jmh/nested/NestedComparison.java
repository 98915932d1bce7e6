package dev.ingot.jmh.nested;

import dev.ingot.jmh.race.DuckDbContender;
import dev.ingot.jmh.race.DuckDbStorage;
import dev.ingot.jmh.race.Race;
import dev.ingot.jmh.race.RaceCommand;
import dev.ingot.jmh.race.Report;
import dev.ingot.jmh.race.Trial;
import dev.ingot.jmh.report.MarkdownTable;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/// Races Ingot against DuckDB on a loaded table of arrays and structs. Each query is a view, in each engine's dialect.
@Command(name = "nested", description = "Times work on arrays and structs, on Ingot and DuckDB.")
public final class NestedComparison extends RaceCommand {
    private record Task(String name, String ingot, String duckDb) {
        Task(String name, String both) {
            this(name, both, both);
        }
    }

    private static final List<Task> TASKS = List.of(
            new Task(
                    "explode",
                    "SELECT sum(x * id) FROM t LATERAL VIEW explode(a) AS x",
                    "SELECT sum(x * id) FROM (SELECT id, unnest(a) AS x FROM t)"),
            new Task(
                    "transform",
                    "SELECT sum(array_max(transform(a, x -> x * 2 + id))) FROM t",
                    "SELECT sum(list_max(list_transform(a, lambda x: x * 2 + id))) FROM t"),
            new Task(
                    "filter",
                    "SELECT sum(size(filter(a, x -> x > 500))) FROM t",
                    "SELECT sum(len(list_filter(a, lambda x: x > 500))) FROM t"),
            new Task("contains", "SELECT count(*) FROM t WHERE array_contains(a, 7)"),
            new Task("sort", "SELECT sum(element_at(sort_array(a), 1)) FROM t", "SELECT sum(list_sort(a)[1]) FROM t"),
            new Task("group by array", "SELECT count(*) FROM (SELECT a FROM t GROUP BY a)"),
            new Task("one field of four", "SELECT sum(s.amount) FROM t"));

    @Option(names = "--rows", description = "The rows of the table. An array has 1 to 9 elements.")
    private long rows = 4_000_000;

    NestedComparison() {
        super(6, 5);
    }

    @Override
    protected List<Race> measure(PrintWriter out) {
        out.printf(
                "Nested values, %s rows, loaded, %s threads, median of %s runs%n%n",
                MarkdownTable.count(rows), threads, runs);
        List<String> ours = statements(
                "transform(sequence(0, id % 9), i -> %s)",
                "named_struct('id', id, 'amount', id % 1000, 'name', 'n' || id, 'day', id % 7)", Task::ingot);
        List<String> theirs = statements(
                "list_transform(range(id % 9 + 1), lambda i: %s)",
                "{'id': id, 'amount': id % 1000, 'name': 'n' || id, 'day': id % 7}", Task::duckDb);
        Race race = new Race(
                query -> TASKS.get(query).name(),
                ingot(ours),
                DuckDbStorage.MEMORY.opening(() -> DuckDbContender.running(theirs, threads)));
        race.runInterleaved(Trial.rounds(
                warmUp, runs, IntStream.range(0, TASKS.size()).boxed().toList(), query -> "SELECT * FROM q" + query));
        new Report(List.of(race), out).printQueries("DuckDB");
        return List.of(race);
    }

    private List<String> statements(String array, String struct, Function<Task, String> dialect) {
        List<String> statements = new ArrayList<>();
        statements.add("CREATE TABLE t AS SELECT id, " + array.replace("%s", "(id * 31 + i * 717) % 1000") + " AS a, "
                + struct + " AS s FROM range(" + rows + ") r(id)");
        IntStream.range(0, TASKS.size())
                .forEach(query -> statements.add("CREATE VIEW q" + query + " AS " + dialect.apply(TASKS.get(query))));
        return statements;
    }
}
