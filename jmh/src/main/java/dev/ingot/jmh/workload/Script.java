package dev.ingot.jmh.workload;

import dev.ingot.cli.workload.Resources;
import dev.ingot.jmh.race.Dataset;
import dev.ingot.jmh.race.DuckDbContender;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// A workload's resource, in sections that each start with a comment line:
///
/// | Line | What follows |
/// | --- | --- |
/// | `-- table NAME` | DuckDB's query for the table's rows. It may call the macros of `random.sql` |
/// | `-- query NAME` | A query to time |
/// | `-- duckdb` | The query before it, in DuckDB's dialect |
///
/// `${rows}` stands for the size of the largest table.
record Script(String name, long rows, Map<String, String> tables, List<Query> queries) {
    private static final String FOLDER = "/dev/ingot/jmh/workload/";

    record Query(String name, String sql, String duckDbSql) {}

    static Script read(String name, long rows) {
        Map<String, String> tables = new LinkedHashMap<>();
        List<Query> queries = new ArrayList<>();
        String text = Resources.text(FOLDER + name + ".sql").replace("${rows}", Long.toString(rows));
        List<String> sections = List.of(text.split("(?m)^-- (?=table |query |duckdb$)", -1));
        for (String section : sections.subList(1, sections.size())) {
            String heading = section.substring(0, section.indexOf('\n'));
            String title = heading.substring(heading.indexOf(' ') + 1);
            String sql = section.substring(heading.length()).strip();
            if (heading.startsWith("table")) {
                tables.put(title, sql);
            } else if (heading.startsWith("query")) {
                queries.add(new Query(title, sql, sql));
            } else {
                Query query = queries.removeLast();
                queries.add(new Query(query.name(), query.sql(), sql));
            }
        }
        return new Script(name, rows, tables, queries);
    }

    /// The tables, in a folder whose name changes with their definitions, so that stale files are never read.
    Dataset dataset(Path root) {
        String macros = Resources.text(FOLDER + "random.sql");
        Dataset dataset = new Dataset(
                root.resolve("%s-%s-%08x".formatted(name, rows, (macros + tables).hashCode())),
                List.copyOf(tables.keySet()));
        tables.forEach((table, query) ->
                dataset.writeOnce(table, connection -> DuckDbContender.execute(connection, macros), query));
        return dataset;
    }
}
