package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.impl.UnionListWriter;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExecutionTest extends EngineFixture {
    /// The join's one slow morsel is still being probed when other threads finish those of the second branch.
    @Test
    void unmatchedRowsWaitForTheProbeWhateverFollowsThem() {
        assertThat(rows("""
                SELECT count(*), count(a), count(b) FROM (
                  SELECT l.id AS a, r.id AS b FROM range(700) l FULL JOIN range(700) r ON l.id - r.id BETWEEN 0 AND 0
                  UNION ALL SELECT id, id FROM range(5))
                """)).containsExactly("705\t705\t705");
    }

    /// Every pair is tried, and together their strings are twice the limit.
    @Test
    void aConditionsStringsAreFreedPairByPair() {
        limitWithoutSpilling("4MB");
        session.execute("SET threads = 1");
        assertThat(
                        rows(
                                "SELECT count(*) FROM range(100) l LEFT ANTI JOIN range(50) r ON contains(repeat(r.id || '-' || l.id, 400), 'x')"))
                .containsExactly("100");
    }

    /// Without the optional rules, the outer join stays one, and its unmatched rows reach the inner join.
    @Test
    void aKeyThatIsAlwaysNullMatchesNothing() {
        session.execute(
                "SET optional_rules = false; SET adaptive = false;"
                        + " CREATE TABLE t AS SELECT id, CASE WHEN id % 2 = 0 THEN 'even' ELSE 'odd' END AS s FROM range(1000)");
        assertThat(rows("""
                SELECT /*+ BROADCAST(z) */ j.c, count(*) FROM (
                  SELECT /*+ BROADCAST(r) */ l.s, coalesce(l.s, r.s) AS c FROM t l FULL JOIN t r ON l.id = r.id + 10) j
                JOIN VALUES ('odd') z(s) ON j.s = z.s WHERE j.c <> z.s || 'x' GROUP BY 1
                """)).containsExactly("odd\t500");
    }

    @ParameterizedTest
    @ValueSource(strings = {"broadcast_hash", "partitioned_hash", "sort_merge", "nested_loop"})
    void aNestedColumnPassesThroughAJoinAndASort(String strategy) {
        try (BufferAllocator allocator = new RootAllocator();
                IntVector ids = new IntVector("id", allocator);
                ListVector lists = ListVector.empty("list", allocator)) {
            UnionListWriter writer = lists.getWriter();
            for (int id = 0; id < 5; id++) {
                ids.setSafe(id, id);
                if (id != 2) {
                    writer.setPosition(id);
                    writer.startList();
                    IntStream.range(0, id).forEach(writer::writeInt);
                    writer.endList();
                }
            }
            ids.setValueCount(5);
            lists.setValueCount(5);
            session.register("t", VectorSchemaRoot.of(ids, lists));
            session.set("join_strategy", strategy);
            assertThat(rows("SELECT l.list, r.list FROM t l FULL JOIN t r ON l.id = r.id + 2"
                            + " ORDER BY l.id DESC NULLS LAST, r.id"))
                    .containsExactly(
                            "[0, 1, 2, 3]\tNULL",
                            "[0, 1, 2]\t[0]",
                            "NULL\t[]",
                            "[0]\tNULL",
                            "[]\tNULL",
                            "NULL\t[0, 1, 2]",
                            "NULL\t[0, 1, 2, 3]");
            session.close();
        }
    }

    @Test
    void aWideTableIsJoinedGroupedAndSortedByMethodsThatTheJitCompiles() {
        session.execute(IntStream.range(0, 150)
                .mapToObj(i -> "nullif(id + %d, 7) AS n%d, 's' || id %% 2 AS s%d".formatted(i, i, i))
                .collect(Collectors.joining(", ", "CREATE TABLE t AS SELECT ", " FROM range(5)")));
        assertThat(rows("SELECT DISTINCT * FROM t l FULL JOIN t r ON l.n0 = r.n1 ORDER BY l.n0 DESC"))
                .hasSize(6)
                .first(InstanceOfAssertFactories.STRING)
                .startsWith("4\ts0\t5\ts0\t6\ts0\tNULL\t")
                .endsWith("\t152\ts1");
        assertThat(engine.largestGeneratedMethod()).isLessThan(8000);
    }

    @Test
    void newLiteralsCompileNothing() {
        session.execute("SET threads = 1; CREATE TABLE t AS SELECT id, id % 10 AS kind, 'n' || id AS name,"
                + " CAST(id AS DECIMAL(9,2)) AS price FROM range(1000)");
        String query = """
                SELECT l.kind, sum(l.price * %s), count(CASE WHEN r.name LIKE '%s' THEN 1 END), max(r.name || '%s')
                FROM t l JOIN t r ON l.id = r.id WHERE r.id < %d AND l.id + l.kind > %d GROUP BY 1 ORDER BY 1 LIMIT %d
                """;
        assertThat(rows(query.formatted("2.5", "n1%", "a", 100, 80, 1))).containsExactly("0\t225.000\t0\tn90a");
        long compiled = engine.compiledClasses();
        assertThat(rows(query.formatted("3.5", "n10%", "bc", 110, 95, 2)))
                .containsExactly("0\t350.000\t1\tn100bc", "1\t353.500\t1\tn101bc");
        assertThat(engine.compiledClasses()).isEqualTo(compiled);
    }

    @Test
    void generatedCodeHoldsNoTextOfTheUsers() {
        session.execute("CREATE TABLE secret_table AS SELECT id AS secret_id, 'secret' || id AS secret FROM range(9)");
        String explained = rows("""
                EXPLAIN CODEGEN SELECT replace(l.secret, 'secret */', 'secret"') AS secret_alias, sum(l.secret_id + 987654)
                FROM secret_table l LEFT JOIN secret_table r ON l.secret = r.secret || 'secret'
                WHERE r.secret RLIKE 'secret.*' OR upper(l.secret) IN ('secret', 'secret too') GROUP BY 1
                """).getFirst();
        assertThat(explained.substring(explained.indexOf("== Pipeline")).replaceAll("== Pipeline.*", ""))
                .contains("class Pipeline")
                .doesNotContain("secret", "987654", "\"");
    }

    /// The filter keeps far more rows than the planner expects, so the adaptive plan has new joins.
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void explainAnalyzeNamesEachJoinOneWay(boolean adaptive) {
        session.set("adaptive", String.valueOf(adaptive));
        String explained = rows("""
                EXPLAIN ANALYZE SELECT count(*) FROM range(10000) a JOIN range(12000) b ON a.id * 2 = b.id * 3
                JOIN range(40000) c ON a.id * 5 = c.id * 2 WHERE c.id % 1 = 0 AND c.id * 2 % 2 = 0 AND c.id * 3 % 3 = 0
                """).getFirst();
        assertThat(numbers(explained, "Join #(\\d+)"))
                .as(explained)
                .hasSize(2)
                .isEqualTo(numbers(explained, "Probe join #(\\d+)"))
                .isSubsetOf(numbers(explained, "Build join #(\\d+)"));
        assertThat(explained.contains("were expected")).as(explained).isEqualTo(adaptive);
    }

    private static Set<String> numbers(String text, String pattern) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .collect(Collectors.toSet());
    }
}
