package dev.ingot.planner.analyzer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ingot.planner.catalog.FileLocation;
import dev.ingot.planner.expr.Attribute;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.parser.SqlParser;
import dev.ingot.planner.plan.Filter;
import dev.ingot.planner.plan.GroupingSets;
import dev.ingot.planner.plan.Join;
import dev.ingot.planner.plan.JoinHint;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.plan.Plans;
import dev.ingot.planner.plan.Project;
import dev.ingot.planner.print.PlanPrinter;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.PlannerSettings;
import dev.ingot.planner.rule.RuleChange;
import dev.ingot.planner.statement.Statement;
import dev.ingot.planner.tree.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/// The shapes of analyzed plans, on which the optimizer relies.
class AnalyzerTest {
    private static final String TABLES = "CREATE TABLE t (a INT, b BIGINT); CREATE TABLE u (a INT, c STRING)";

    private final AnalysisSession session = new AnalysisSession(TABLES);

    @Test
    void gathersAggregatesBelowHavingAndOrderBy() {
        assertThat(print("SELECT a + 1 AS n FROM t GROUP BY 1 HAVING sum(b) > 0 ORDER BY sum(b), max(a)"))
                .isEqualTo("""
                        Project [n]
                          Sort [sum, max]
                            Project [n=n#2, sum, max]
                              Filter sum > CAST(0 AS BIGINT)
                                Aggregate keys=[n#2=a + 1] sum=sum(b) max=max(a)
                                  Scan t [a, b]
                        """);
    }

    @Test
    void givesEachUseOfARelationItsOwnAttributes() {
        assertThat(print("WITH w AS (TABLE t) SELECT * FROM w x JOIN w y ON x.a = y.a"))
                .isEqualTo("""
                Join inner on a = a#2
                  Shared 1 [a, b]
                    Scan t [a#3, b#2]
                  Shared 1 [a#2, b#3]
                """);
    }

    @Test
    void copiesACorrelatedCteInsteadOfSharingIt() {
        assertThat(print("SELECT (WITH w AS (SELECT c FROM u WHERE u.a = t.a) SELECT max(c) FROM w) FROM t"))
                .doesNotContain("Shared");
        assertThat(print("SELECT (WITH w AS (SELECT c, a FROM u) SELECT max(c) FROM w WHERE w.a = t.a) FROM t"))
                .contains("Shared");
    }

    @Test
    void correlatesASubqueryOnTheKeysOfGroupingSets() {
        Plan plan = session.plan("SELECT (SELECT max(c) FROM u WHERE u.a = t.a) FROM t GROUP BY ROLLUP (a)");
        GroupingSets sets = (GroupingSets) plan.children().getFirst();
        assertThat(Plans.outerReferences(Plans.subqueries(plan).getFirst().plan()))
                .containsExactly(sets.keys().getFirst().target());
    }

    @Test
    void spellsOutGroupingSets() {
        assertThat(print("SELECT 1 FROM t GROUP BY a, b WITH CUBE")).contains("sets=[[0, 1], [0], [1], []]");
        assertThat(print("SELECT 1 FROM t GROUP BY b, ROLLUP (a, b)")).contains("sets=[[0, 1], [0, 1], [0]]");
        assertThat(print("SELECT 1 FROM t GROUP BY a, b GROUPING SETS (b, (b, a))"))
                .contains("sets=[[1], [0, 1]]");
    }

    @Test
    void putsAHintOnTheNearestJoin() {
        assertThat(hints("SELECT /*+ BROADCAST(t) */ 1 FROM t, u, t x"))
                .containsExactly(JoinHint.NONE, JoinHint.BROADCAST_LEFT);
        assertThat(hints("SELECT /*+ shuffle_hash(X), MAPJOIN(nothing), REPARTITION(3) */ 1 FROM t, u, t x"))
                .containsExactly(JoinHint.SHUFFLE_HASH_RIGHT, JoinHint.NONE);
        assertThat(hints("SELECT /*+ SHUFFLE_HASH(t) MERGEJOIN(u) */ 1 FROM t JOIN u USING (a)"))
                .containsExactly(JoinHint.MERGE);
        assertThat(hints("SELECT 1 FROM t, (SELECT /*+ BROADCAST */ * FROM u WHERE a > 0)"))
                .containsExactly(JoinHint.BROADCAST_RIGHT);
    }

    @Test
    void matchesCaseOnlyWhenAsked() {
        assertThat(session.schema("SELECT T.A FROM t")).isEqualTo("struct<A:int>");
        AnalysisSession exact = new AnalysisSession(
                PlannerSettings.DEFAULT.toBuilder().caseSensitive(true).build(), TABLES);
        assertThat(exact.schema("SELECT A FROM (SELECT 1 AS a, 'x' AS A)")).isEqualTo("struct<A:string>");
        assertThatThrownBy(() -> exact.plan("SELECT A FROM t")).hasMessage("column \"A\" does not exist");
    }

    @Test
    void takesKeywordsAsNames() {
        session.run("CREATE TABLE limit (order INT, end INT, left INT, year INT, all INT, `from` INT, \"a\"\"b\" INT)");
        assertThat(session.schema(
                        "SELECT order, end, left first, year AS select, v.from, `a\"b` FROM limit v ORDER BY all"))
                .isEqualTo("struct<order:int,end:int,first:int,select:int,from:int,a\"b:int>");
    }

    @Test
    void keepsAViewsColumnsWhenItsTableIsReplaced() {
        session.run("CREATE VIEW v (x, y) AS SELECT * FROM t");
        session.run("CREATE OR REPLACE TABLE t (extra DATE, b INT, a INT)");
        assertThat(print("TABLE v")).isEqualTo("""
                Project [x=a, y=CAST(b AS BIGINT)]
                  Scan t [extra, b, a]
                """);
    }

    @Test
    void aViewSeesNoCteOfTheQueryThatReadsIt() {
        session.run("CREATE VIEW v AS SELECT * FROM t");
        assertThat(print("WITH t AS (TABLE u) TABLE v")).isEqualTo("Scan t [a, b]\n");
    }

    @Test
    void castsAnInsertToItsTable() {
        assertThat(print("INSERT INTO u (c) SELECT b FROM t")).isEqualTo("""
                Project [a=NULL, c=CAST(b AS STRING)]
                  Project [b]
                    Scan t [a#2, b]
                """);
    }

    @Test
    void opensFiles() {
        session.run("SELECT 1 FROM 'a/*.parquet', PARQUET.`some dir` p");
        session.run("CREATE TEMP VIEW f USING CSV OPTIONS (PATH 'x.txt', Header = true)");
        assertThat(session.opened())
                .containsExactly(
                        new FileLocation("a/*.parquet", Optional.empty(), Map.of()),
                        new FileLocation("some dir", Optional.of("parquet"), Map.of()),
                        new FileLocation("x.txt", Optional.of("csv"), Map.of("header", "true")));
    }

    @Test
    void keepsLongChainsFlat() {
        int length = 5000;
        assertThat(predicate("a = 0" + " OR a = 1".repeat(length)).children()).hasSize(length + 1);
        assertThat(predicate("a = 0" + " AND a = 1".repeat(length)).children()).hasSize(length + 1);
        assertThat(predicate("a IN (0" + ", 1".repeat(length) + ")").children()).hasSize(length + 2);
        assertThat(session.plan("SELECT 0" + " UNION ALL SELECT 1".repeat(length))
                        .children())
                .hasSize(length + 1);
    }

    @Test
    void findsTheColumnsOfAWideTable() {
        List<String> names = IntStream.range(0, 5000).mapToObj(i -> "c" + i).toList();
        session.run("CREATE TABLE wide (" + String.join(" INT, ", names) + " INT)");
        Plan plan =
                session.plan("SELECT " + String.join(", ", names.reversed()).toUpperCase(Locale.ROOT) + " FROM wide");
        assertThat(Lists.map(((Project) plan).assignments(), item -> ((Attribute) item.value()).name()))
                .isEqualTo(names.reversed());
    }

    @Test
    void runsWithOptionalRulesOffAndTracesEachStep() {
        PlannerContext context = new PlannerContext(PlannerSettings.DEFAULT.toBuilder()
                .optionalRules(false)
                .trace(true)
                .build());
        new Analyzer(session, context).analyze(((Statement.Query) SqlParser.parse("SELECT count(*) FROM t")).plan());
        assertThat(Lists.map(context.trace(), RuleChange::rule))
                .containsExactly(
                        "ResolveRelations",
                        "ResolveReferences",
                        "GlobalAggregates",
                        "ResolveAggregateFunctions",
                        "ResolveSortReferences");
    }

    private Expr predicate(String condition) {
        return ((Filter) session.plan("SELECT * FROM t WHERE " + condition)).predicate();
    }

    private List<JoinHint> hints(String sql) {
        List<JoinHint> hints = new ArrayList<>();
        session.plan(sql).forEach(node -> {
            if (node instanceof Join join) {
                hints.add(join.hint());
            }
        });
        return hints;
    }

    private String print(String sql) {
        return PlanPrinter.print(session.plan(sql));
    }
}
