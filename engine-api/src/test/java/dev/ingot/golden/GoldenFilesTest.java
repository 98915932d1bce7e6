package dev.ingot.golden;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.golden.GoldenRun.Judged;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/// Runs the golden files of Spark's tests jar.
///
/// `-Dgolden.file=REGEX` picks files, such as `window|subquery/.*`, and prints their counts. `-Dgolden.report=PATH` is
/// where the cases that do not match are written. `golden-differences.txt` lists those that may differ from Spark.
class GoldenFilesTest {
    /// Raise these as more cases pass.
    private static final Map<Verdict, Integer> FLOORS = Map.of(Verdict.MATCH, 3240, Verdict.SAME_ERROR, 528);

    private static final String FILES = """
            array bitwise cast comparator conditional-functions count cross-join cte cte-nested cte-recursion date
            decimalArithmeticOperations except except-all extract group-analytics group-by group-by-alias group-by-all
            group-by-filter group-by-ordinal grouping_set having ilike-all ilike-any inline-table inner-join
            intersect-all join-empty-relation join-lateral like-all like-any limit literals map math natural-join
            null-handling null-propagation operators order-by order-by-all order-by-nulls-ordering order-by-ordinal
            outer-join percentiles pivot pred-pushdown predicate-functions qualify regexp-functions selectExcept
            string-functions struct table-aliases timestamp try_aggregates try_arithmetic try_cast union unpivot
            using-join window subquery/.*""".replaceAll("\\s+", "|");

    private static final int LINES_REPORTED = 14;

    @Test
    void agreesWithSpark() throws IOException, URISyntaxException {
        String picked = System.getProperty("golden.file", FILES);
        List<Judged> cases = files(picked).parallelStream()
                .flatMap(file -> GoldenRun.of(file).stream())
                .toList();
        Set<String> listed = listedDifferences();
        Path report = Path.of(System.getProperty("golden.report", "target/golden-report.txt"));
        Files.createDirectories(report.toAbsolutePath().getParent());
        Files.write(
                report,
                cases.stream()
                        .filter(judged -> !EnumSet.of(Verdict.MATCH, Verdict.SAME_ERROR, Verdict.SKIPPED)
                                .contains(judged.verdict()))
                        .map(judged -> describe(judged, listed.contains(id(judged))))
                        .toList());
        if (System.getProperty("golden.file") != null) {
            cases.stream()
                    .collect(Collectors.groupingBy(
                            judged -> judged.expected().file(), TreeMap::new, Collectors.toList()))
                    .forEach((file, ofFile) -> System.out.println(file + " " + counts(ofFile)));
        }
        Map<Verdict, Long> counts = counts(cases);
        System.out.println("Golden files: " + counts + "; see " + report);
        printShareOfAnswers(cases);

        List<String> unlisted = cases.stream()
                .filter(judged -> judged.verdict() == Verdict.WRONG || judged.verdict() == Verdict.ACCEPTED)
                .map(GoldenFilesTest::id)
                .filter(id -> !listed.contains(id))
                .toList();
        assertThat(unlisted.size())
                .as("cases that differ, from %s", unlisted.stream().limit(5).toList())
                .isZero();
        if (picked.equals(FILES)) {
            FLOORS.forEach((verdict, floor) ->
                    assertThat(counts.get(verdict)).as(verdict.name()).isGreaterThanOrEqualTo(floor));
        }
    }

    private static void printShareOfAnswers(List<Judged> cases) {
        List<Judged> answers = cases.stream()
                .filter(judged -> judged.expected().expectsRows() && judged.verdict() != Verdict.SKIPPED)
                .toList();
        long matches = counts(answers).getOrDefault(Verdict.MATCH, 0L);
        System.out.printf(
                Locale.ROOT,
                "%d of %d answers match (%.1f%%), leaving out set-up statements and expected errors%n",
                matches,
                answers.size(),
                100.0 * matches / answers.size());
    }

    private static List<String> files(String pattern) throws IOException, URISyntaxException {
        var results = Objects.requireNonNull(GoldenFilesTest.class.getResource("/sql-tests/results"))
                .toURI();
        try (FileSystem jar = FileSystems.newFileSystem(results, Map.of());
                Stream<Path> paths = Files.walk(jar.getPath("/sql-tests/results"))) {
            return paths.map(Path::toString)
                    .filter(path -> path.endsWith(".sql.out"))
                    .map(path -> path.replaceAll("^/sql-tests/results/|\\.sql\\.out$", ""))
                    .filter(Pattern.compile(pattern).asMatchPredicate())
                    .sorted()
                    .toList();
        }
    }

    /// Each line that is not a comment has a file and the numbers of some of its cases.
    private static Set<String> listedDifferences() throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/golden-differences.txt")).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(line -> List.of(line.split(" +")))
                .flatMap(words -> words.stream().skip(1).map(number -> words.getFirst() + " " + number))
                .collect(Collectors.toSet());
    }

    private static String id(Judged judged) {
        return judged.expected().file() + " " + judged.expected().number();
    }

    private static Map<Verdict, Long> counts(List<Judged> cases) {
        return cases.stream().collect(Collectors.groupingBy(Judged::verdict, TreeMap::new, Collectors.counting()));
    }

    private static String describe(Judged judged, boolean listed) {
        GoldenCase expected = judged.expected();
        String wanted = expected.expectsError()
                ? expected.output()
                        .lines()
                        .filter(line -> line.matches(".*(errorClass|sqlState|^java).*"))
                        .map(String::strip)
                        .collect(Collectors.joining(" "))
                : expected.schema() + "\n" + expected.output();
        return "=== " + (listed ? "LISTED " : "") + judged.verdict() + " " + id(judged) + "\n" + expected.sql()
                + "\n--- expected\n" + shortened(wanted) + "\n--- actual\n" + shortened(judged.actual());
    }

    private static String shortened(String text) {
        long lines = text.lines().count();
        return text.lines().limit(LINES_REPORTED).collect(Collectors.joining("\n"))
                + (lines > LINES_REPORTED ? "\n... " + lines + " lines in all" : "");
    }
}
