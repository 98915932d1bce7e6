package dev.ingot;

import static dev.ingot.Functions.avg;
import static dev.ingot.Functions.call;
import static dev.ingot.Functions.coalesce;
import static dev.ingot.Functions.col;
import static dev.ingot.Functions.count;
import static dev.ingot.Functions.countDistinct;
import static dev.ingot.Functions.expr;
import static dev.ingot.Functions.lag;
import static dev.ingot.Functions.lit;
import static dev.ingot.Functions.max;
import static dev.ingot.Functions.min;
import static dev.ingot.Functions.negate;
import static dev.ingot.Functions.not;
import static dev.ingot.Functions.rank;
import static dev.ingot.Functions.sum;
import static dev.ingot.Functions.when;
import static dev.ingot.Functions.window;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DataFrameTest extends EngineFixture {
    private final DataFrame sales = session.table("sales");
    private final DataFrame regions = session.table("regions");

    @BeforeEach
    void createTables() {
        session.execute("""
                CREATE TABLE sales AS SELECT id, id % 3 AS region, id * 1.5 AS amount, timestamp_seconds(id * 20) AS ts FROM range(10);
                CREATE TABLE regions AS SELECT * FROM VALUES (0, 'north'), (1, 'south') t(region, name)""");
    }

    /// The text of a plan leaves out the ids of columns, so equal texts are equal plans.
    private void same(DataFrame built, String sql) {
        assertThat(built.query().analyzedPlan()).isEqualTo(session.sql(sql).analyzedPlan());
        assertThat(built.columns()).isEqualTo(session.sql(sql).columns());
        assertThat(Results.lines(built.run())).containsExactlyInAnyOrderElementsOf(rows(sql));
    }

    @Test
    void expressions() {
        Column id = col("id");
        same(
                sales.filter(id.gt(1)
                                .and(id.leq(8L))
                                .and(not(id.isin(3, 4)).or(id.isNull()))
                                .and(id.between(0, 9)))
                        .select(
                                id.plus(1).multiply(2).minus(id.mod(2)),
                                negate(id).divide(4).as("q"),
                                when(id.lt(5), "a").when(id.eqNullSafe(6), "b").otherwise(null),
                                id.cast("string").like("2%"),
                                coalesce(null, col("`sales`.amount")),
                                expr("abs(id) AS a"),
                                call("ABS", -1)),
                """
                SELECT (id + 1) * 2 - id % 2, -id / 4 AS q, CASE WHEN id < 5 THEN 'a' WHEN id <=> 6 THEN 'b' ELSE NULL END,
                    CAST(id AS STRING) LIKE '2%', coalesce(NULL, sales.amount), abs(id) AS a, abs(-1)
                FROM sales WHERE id > 1 AND id <= 8L AND (NOT id IN (3, 4) OR id IS NULL) AND id BETWEEN 0 AND 9""");
    }

    @Test
    void joins() {
        same(sales.join(regions, "region"), "SELECT * FROM sales JOIN regions USING (region)");
        same(
                sales.crossJoin(regions.hint("broadcast")),
                "SELECT /*+ BROADCAST(regions) */ * FROM sales CROSS JOIN regions");
        for (String type : List.of("inner", "left_outer", "right", "full", "left_semi", "anti")) {
            same(
                    sales.as("a")
                            .join(sales.as("b"), col("a.id").equalTo(col("b.region")), type)
                            .select("a.*"),
                    "SELECT a.* FROM sales a " + type.replace('_', ' ') + " JOIN sales b ON a.id = b.region");
        }
    }

    @Test
    void groups() {
        same(
                sales.groupBy("region")
                        .agg(sum(col("amount")).as("total"), countDistinct(col("id")), count(col("*")))
                        .orderBy(col("total").desc())
                        .limit(2),
                "SELECT region, sum(amount) AS total, count(DISTINCT id), count(*) FROM sales GROUP BY region ORDER BY total DESC LIMIT 2");
        same(
                sales.groupBy("region").count().filter("count > 3"),
                "SELECT * FROM (SELECT region, count(*) AS count FROM sales GROUP BY region) WHERE count > 3");
        same(sales.agg(max(col("id"))), "SELECT max(id) FROM sales");
        same(
                sales.rollup(col("region"), col("id")).agg(avg(col("amount"))),
                "SELECT region, id, avg(amount) FROM sales GROUP BY ROLLUP (region, id)");
        same(
                sales.cube(col("region"), col("id")).agg(min(col("amount"))),
                "SELECT region, id, min(amount) FROM sales GROUP BY CUBE (region, id)");
        same(
                sales.groupBy(window(col("ts"), "1 minute")).count(),
                "SELECT window, count(*) AS count FROM sales GROUP BY window(ts, '1 minute')");
        same(sales.distinct(), "SELECT DISTINCT * FROM sales");
    }

    @Test
    void windows() {
        Window byRegion = Window.partitionBy(col("region")).orderBy(col("id").descNullsFirst());
        same(
                sales.select(
                        rank().over(byRegion),
                        lag(col("id"), 1).over(byRegion),
                        sum(col("id")).over(byRegion.rowsBetween(-1, Window.UNBOUNDED_FOLLOWING)),
                        count().over(byRegion.rangeBetween(Window.CURRENT_ROW, 3))),
                """
                SELECT rank() OVER w, lag(id, 1) OVER w,
                    sum(id) OVER (PARTITION BY region ORDER BY id DESC NULLS FIRST ROWS BETWEEN 1 PRECEDING AND UNBOUNDED FOLLOWING),
                    count(*) OVER (PARTITION BY region ORDER BY id DESC NULLS FIRST RANGE BETWEEN CURRENT ROW AND 3 FOLLOWING)
                FROM sales WINDOW w AS (PARTITION BY region ORDER BY id DESC NULLS FIRST)""");
    }

    @Test
    void setsAndColumns() {
        same(regions.union(regions).union(regions), "TABLE regions UNION ALL TABLE regions UNION ALL TABLE regions");
        same(
                regions.except(regions.limit(1)).intersectAll(regions),
                "(TABLE regions EXCEPT (TABLE regions LIMIT 1)) INTERSECT ALL TABLE regions");
        same(
                regions.unionByName(regions.select("name", "region")),
                "TABLE regions UNION ALL SELECT region, name FROM (SELECT name, region FROM regions)");
        same(regions.withColumn("one", lit(1)), "SELECT *, 1 AS one FROM regions");
        same(regions.withColumn("REGION", lit(1)), "SELECT 1 AS REGION, name FROM regions");
        same(regions.withColumnRenamed("name", "label"), "SELECT region, name AS label FROM regions");
        same(regions.drop("NAME", "absent"), "SELECT * EXCEPT (name) FROM regions");
        same(session.range(5).toDF("n").orderBy("n").offset(3), "SELECT * FROM range(5) t(n) ORDER BY n OFFSET 3");
        same(session.dataFrame("SELECT 1 AS x").selectExpr("x + 1"), "SELECT x + 1 FROM (SELECT 1 AS x)");
    }

    @Test
    void isLazyAndTakesTextAsText() {
        DataFrame later = session.table("it's; later").filter(col("name").equalTo("' OR true --"));
        assertThat(failure("42P01", later::count).line()).isEmpty();
        regions.saveAsTable("it's; later");
        assertThat(later.count()).isZero();
        failure("42601", () -> expr("1 FROM sales"));
        regions.select("name").createOrReplaceTempView("names");
        assertThat(rows("TABLE names")).containsExactly("north", "south");
    }

    @Test
    void readsFilesByPath(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("it's [1].csv"), "a;b\n1;x\n");
        assertThat(Results.lines(session.read(file, "CSV", Map.of("Header", "true", "sep", ";"))
                        .select("b")
                        .run()))
                .containsExactly("x");
        session.register("f", file);
        assertThat(session.table("f").count()).isPositive();
    }
}
