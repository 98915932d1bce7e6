package dev.ingot.jmh.spark;

import dev.ingot.cli.tpcds.TpcdsQueries;
import dev.ingot.cli.tpch.TpchQueries;
import dev.ingot.jmh.race.Course;
import dev.ingot.jmh.race.Dataset;
import dev.ingot.jmh.tpcds.TpcdsCourse;
import dev.ingot.jmh.tpcds.TpcdsDataset;
import dev.ingot.jmh.tpch.TpchCourse;
import dev.ingot.jmh.tpch.TpchDatasets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/// The queries that Spark can be raced on, and their data.
enum Suite {
    TPCH("TPC-H", TpchCourse.INSTANCE, IntStream.rangeClosed(1, TpchQueries.COUNT)),
    TPCDS("TPC-DS", TpcdsCourse.INSTANCE, IntStream.range(0, TpcdsQueries.NAMES.size()));

    final String title;

    @SuppressWarnings("ImmutableEnumChecker") // It is an enum too.
    final Course course;

    @SuppressWarnings("ImmutableEnumChecker")
    final List<Integer> queries;

    Suite(String title, Course course, IntStream queries) {
        this.title = title;
        this.course = course;
        this.queries = queries.boxed().toList();
    }

    /// The query of a name such as `Q14a`, or `14a`.
    Optional<Integer> find(String name) {
        return queries.stream()
                .filter(query ->
                        course.name(query).equals(name) || course.name(query).equals("Q" + name))
                .findAny();
    }

    String text(int query) {
        return this == TPCH ? TpchQueries.text(query) : TpcdsQueries.text(course.name(query));
    }

    Dataset dataset(Path root, double scale) {
        return this == TPCH ? TpchDatasets.standard(root, scale) : TpcdsDataset.of(root, scale);
    }
}
