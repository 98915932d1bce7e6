package dev.ingot.planner.parser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.planner.catalog.ColumnDefinition;
import dev.ingot.planner.expr.Expr;
import dev.ingot.planner.expr.Literal;
import dev.ingot.planner.print.ExprPrinter;
import dev.ingot.planner.print.PlanPrinter;
import dev.ingot.planner.statement.Statement;
import dev.ingot.planner.statement.Statement.IfExists;
import dev.ingot.planner.tree.Lists;
import dev.ingot.planner.unresolved.UnresolvedColumn;
import dev.ingot.planner.unresolved.UnresolvedSelect;
import dev.ingot.runtime.error.Span;
import dev.ingot.runtime.type.Column;
import dev.ingot.runtime.type.DecimalType;
import dev.ingot.runtime.type.IntervalType;
import dev.ingot.runtime.type.Primitive;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlParserTest {
    @Test
    void splitsAtSemicolonsOutsideQuotesAndComments() {
        assertThat(split("SELECT ';😀', `;` -- ;\n, 2;; /* ; /* ; */ ; */ SET a = 1\n; -- the end"))
                .containsExactly("SELECT ';😀', `;` -- ;\n, 2", "SET a = 1");
        assertThat(split(" ; ")).isEmpty();
        assertThat(split("SELECT 1 /* /* */ ; SELECT 2")).containsExactly("SELECT 1 /*");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " # ", commentCharacter = '!', quoteCharacter = '~', textBlock = """
            a OR b AND NOT c = d           # (a OR (b AND (NOT (c = d))))
            a - b - c * -d                 # ((a - b) - (c * (- d)))
            a -1                           # (a - 1)
            a | b ^ c & d << e + f         # (a | (b ^ (c & (d << (e + f)))))
            a = b IS NOT NULL              # ((a = b) IS NOT NULL)
            a NOT BETWEEN b AND c AND d    # ((NOT between(a, b, c)) AND d)
            -a::LONG                       # (- CAST(a AS BIGINT))
            a || b LIKE c                  # concat(a, b) LIKE c
            CASE a WHEN 1 THEN end END     # CASE WHEN (a = 1) THEN end END
            ((SELECT 1) + 1)               # ((subquery) + 1)
            (a, b) IN (SELECT 1, 2)        # (a, b) IN (subquery)
            COUNT(*) FILTER (WHERE a)      # count(1) FILTER (WHERE a)
            """)
    void bindsOperatorsAsSparkDoes(String written, String grouped) {
        assertThat(new ExprPrinter().print(item(written, true))).isEqualTo(grouped);
    }

    @Test
    void typesNumbers() {
        assertThat(item("-2147483648", true)).isEqualTo(new Literal(Integer.MIN_VALUE, Primitive.INT));
        assertThat(item("2147483648", true)).isEqualTo(new Literal(1L << 31, Primitive.BIGINT));
        assertThat(item("9223372036854775808", true).type()).isEqualTo(new DecimalType(19, 0));
        assertThat(item("0.050", true)).isEqualTo(new Literal(new BigDecimal("0.050"), new DecimalType(3, 3)));
        assertThat(item("1e2BD", true)).isEqualTo(new Literal(new BigDecimal("100"), new DecimalType(3, 0)));
        assertThat(item("1e2", true)).isEqualTo(new Literal(100.0, Primitive.DOUBLE));
    }

    @Test
    void readsStrings() {
        assertThat(item("'a\\tb' 'it''s\\'' r'\\n' '\\u00e9\\U0001F600\\101\\%\\q\\u12'", true))
                .isEqualTo(new Literal("a\tbit's'\\né😀A\\%qu12", Primitive.STRING));
        assertThat(item("\"a\"\"b\"", false)).isEqualTo(new Literal("a\"b", Primitive.STRING));
        assertThat(((UnresolvedColumn) item("\"a\"\"b\"", true)).name()).isEqualTo("a\"b");
    }

    @Test
    void readsIntervals() {
        assertThat(item("INTERVAL 1 YEAR -2 MONTHS", true)).isEqualTo(new Literal(10, IntervalType.YEAR_MONTH));
        assertThat(item("INTERVAL '- 1' DAY", true)).isEqualTo(item("INTERVAL -1 DAY", true));
        long micros = Duration.parse("P1DT2H3M4.5S").toMillis() * 1000;
        assertThat(item("INTERVAL -'1 02:03:04.5' DAY TO SECOND", true))
                .isEqualTo(new Literal(-micros, IntervalType.DAY_TIME));
        assertThat(item("INTERVAL '1 day 2 hours 3 minutes 4500 milliseconds'", true))
                .isEqualTo(new Literal(micros, IntervalType.DAY_TIME));
    }

    @Test
    void readsSettingsAsText() {
        assertThat(SqlParser.parse("SET spark.sql.autoBroadcastJoinThreshold=-1;"))
                .isEqualTo(new Statement.SetSetting("spark.sql.autoBroadcastJoinThreshold", "-1"));
        assertThat(SqlParser.parse("SET temp_directory = /tmp/a b"))
                .isEqualTo(new Statement.SetSetting("temp_directory", "/tmp/a b"));
        assertThat(SqlParser.parse("set memory_limit = '1GB'"))
                .isEqualTo(new Statement.SetSetting("memory_limit", "1GB"));
        assertThat(SqlParser.parse("SET TIME ZONE 'Asia/Tokyo'"))
                .isEqualTo(new Statement.SetSetting("spark.sql.session.timeZone", "Asia/Tokyo"));
        assertThat(SqlParser.parse("SET threads")).isEqualTo(new Statement.ShowSettings(Optional.of("threads")));
        assertThat(SqlParser.parse("RESET")).isEqualTo(new Statement.ResetSettings(Optional.empty()));
    }

    @Test
    void readsCommands() {
        Statement.Name name = new Statement.Name("t", new Span(27, 28));
        assertThat(SqlParser.parse("CREATE TABLE IF NOT EXISTS t (a NUMERIC(5), b VARCHAR(9) NOT NULL)"))
                .isEqualTo(new Statement.CreateTable(
                        name,
                        false,
                        IfExists.SKIP,
                        List.of(
                                new ColumnDefinition(
                                        new Column("a", new DecimalType(5, 0)),
                                        false,
                                        OptionalInt.empty(),
                                        false,
                                        null),
                                new ColumnDefinition(
                                        new Column("b", Primitive.STRING), true, OptionalInt.of(9), false, null))));
        assertThat(SqlParser.parse("DROP VIEW IF EXISTS        t")).isEqualTo(new Statement.DropView(name, true));
        assertThat(((Statement.Explain) SqlParser.parse("explain analyze select 1")).mode())
                .isEqualTo(Statement.Explain.Mode.ANALYZE);
        assertThat(((Statement.Insert) SqlParser.parse("INSERT INTO t (a) (SELECT 1)")).columns())
                .containsExactly("a");
        assertThat(((Statement.CacheTable) SqlParser.parse("CACHE LAZY TABLE t AS SELECT 1")).query())
                .isPresent();
        assertThat(SqlParser.parse("ANALYZE TABLE t COMPUTE STATISTICS FOR ALL COLUMNS"))
                .isInstanceOf(Statement.AnalyzeTable.class);
    }

    @Test
    void printsTheQueriesInsideAParsedPlan() {
        Statement statement =
                SqlParser.parse("WITH w AS (SELECT a FROM t) SELECT 1 FROM w WHERE EXISTS (TABLE u) LIMIT 3");
        assertThat(PlanPrinter.print(((Statement.Query) statement).plan())).isEqualTo("""
                UnresolvedWith [w]
                  SubqueryAlias w
                    UnresolvedSelect [a]
                      UnresolvedRelation t
                  UnresolvedLimit 3
                    UnresolvedSelect [1]
                      UnresolvedFilter EXISTS (subquery)
                        UnresolvedSelect [*]
                          UnresolvedRelation u
                        UnresolvedRelation w
                """);
    }

    @Test
    void anyKeywordCanBeAnAlias() {
        for (int type = 1; type <= SparkSqlLexer.VOCABULARY.getMaxTokenType(); type++) {
            String literal = SparkSqlLexer.VOCABULARY.getLiteralName(type);
            if (literal != null && literal.matches("'[A-Z_]+'")) {
                String word = literal.replace("'", "");
                assertThat(select("1 AS " + word, true).items().getFirst().alias())
                        .isEqualTo(word);
            }
        }
    }

    private static List<String> split(String script) {
        int[] text = script.codePoints().toArray();
        return Lists.map(
                SqlParser.locateStatements(script), span -> new String(text, span.start(), span.end() - span.start()));
    }

    private static Expr item(String text, boolean doubleQuotedIdentifiers) {
        return select(text, doubleQuotedIdentifiers).items().getFirst().value();
    }

    private static UnresolvedSelect select(String items, boolean doubleQuotedIdentifiers) {
        return (UnresolvedSelect)
                ((Statement.Query) SqlParser.parse("SELECT " + items, doubleQuotedIdentifiers)).plan();
    }
}
