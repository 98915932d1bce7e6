package dev.ingot.planner.analyzer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.ingot.planner.parser.SqlParser;
import dev.ingot.planner.plan.Plans;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/// Spark's own texts of the TPC-H and TPC-DS queries. `tpch-schemas.txt` was recorded from Spark 4.3.0.
class BenchmarkQueriesTest {
    static final String TPCH = """
            CREATE TABLE part (p_partkey BIGINT, p_name STRING, p_mfgr STRING, p_brand STRING, p_type STRING, p_size INT,
                p_container STRING, p_retailprice DECIMAL(12,2), p_comment STRING);
            CREATE TABLE supplier (s_suppkey BIGINT, s_name STRING, s_address STRING, s_nationkey BIGINT, s_phone STRING,
                s_acctbal DECIMAL(12,2), s_comment STRING);
            CREATE TABLE partsupp (ps_partkey BIGINT, ps_suppkey BIGINT, ps_availqty INT, ps_supplycost DECIMAL(12,2),
                ps_comment STRING);
            CREATE TABLE customer (c_custkey BIGINT, c_name STRING, c_address STRING, c_nationkey BIGINT, c_phone STRING,
                c_acctbal DECIMAL(12,2), c_mktsegment STRING, c_comment STRING);
            CREATE TABLE orders (o_orderkey BIGINT, o_custkey BIGINT, o_orderstatus STRING, o_totalprice DECIMAL(12,2),
                o_orderdate DATE, o_orderpriority STRING, o_clerk STRING, o_shippriority INT, o_comment STRING);
            CREATE TABLE lineitem (l_orderkey BIGINT, l_partkey BIGINT, l_suppkey BIGINT, l_linenumber INT,
                l_quantity DECIMAL(12,2), l_extendedprice DECIMAL(12,2), l_discount DECIMAL(12,2), l_tax DECIMAL(12,2),
                l_returnflag STRING, l_linestatus STRING, l_shipdate DATE, l_commitdate DATE, l_receiptdate DATE,
                l_shipinstruct STRING, l_shipmode STRING, l_comment STRING);
            CREATE TABLE nation (n_nationkey BIGINT, n_name STRING, n_regionkey BIGINT, n_comment STRING);
            CREATE TABLE region (r_regionkey BIGINT, r_name STRING, r_comment STRING)
            """;

    @Test
    void tpchQueriesHaveSparksColumns() {
        AnalysisSession session = new AnalysisSession(TPCH);
        List<String> schemas = IntStream.rangeClosed(1, 22)
                .mapToObj(query -> session.schema(Resources.read("tpch/q" + query + ".sql")))
                .toList();
        assertThat(schemas)
                .isEqualTo(Resources.read("analyzer/tpch-schemas.txt").lines().toList());
    }

    @Test
    void tpcdsQueriesParse() {
        for (int query = 1; query <= 99; query++) {
            String text =
                    Resources.read("tpcds/q" + query + (Set.of(14, 23, 24, 39).contains(query) ? "a.sql" : ".sql"));
            assertThat(catchThrowableOfType(QueryException.class, () -> SqlParser.parse(text)))
                    .as(text)
                    .isNull();
        }
    }

    /// Words of real queries are dropped, repeated and swapped. What comes of that is a plan or a user's error.
    @Test
    void damagedQueriesNeverLookLikeABugInTheEngine() {
        AnalysisSession session = new AnalysisSession(TPCH);
        SplittableRandom random = new SplittableRandom(7);
        for (int query = 1; query <= 22; query++) {
            String text = Resources.read("tpch/q" + query + ".sql").replaceAll("--.*", "");
            List<String> words = List.of(text.strip().split("\\s+|(?=[(),])|(?<=[(),])", -1));
            for (int round = 0; round < 40; round++) {
                List<String> damaged = new ArrayList<>(words);
                int place = random.nextInt(words.size());
                switch (random.nextInt(3)) {
                    case 0 -> damaged.remove(place);
                    case 1 -> damaged.set(place, words.get(random.nextInt(words.size())));
                    default -> Collections.swap(damaged, place, random.nextInt(words.size()));
                }
                String sql = String.join(" ", damaged);
                try {
                    assertThat(Plans.outerReferences(session.plan(sql))).as(sql).isEmpty();
                } catch (QueryException e) {
                    assertThat(e.state()).as(sql).isNotEqualTo(SqlState.ENGINE_BUG);
                    assertThat(e.span()).as(sql).isPresent();
                }
            }
        }
    }
}
