package dev.ingot.jdbc;

import static dev.ingot.jdbc.JdbcFixture.lines;
import static org.assertj.core.api.Assertions.assertThat;
import static org.jooq.impl.DSL.field;
import static org.jooq.impl.DSL.name;
import static org.jooq.impl.DSL.sum;
import static org.jooq.impl.DSL.table;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.jooq.BatchBindStep;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.SQLDialect;
import org.jooq.Table;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sqlline.SqlLine;

/// Drives the driver through programs that know nothing of Ingot.
class ClientsTest {
    @Test
    void hikariPoolsConnectionsToOneCatalog() throws Exception {
        HikariConfig config = new HikariConfig();
        config.setDataSourceClassName(IngotDataSource.class.getName());
        config.addDataSourceProperty("url", "jdbc:ingot:?threads=2");
        config.setMaximumPoolSize(3);
        try (HikariDataSource pool = new HikariDataSource(config);
                ExecutorService threads = Executors.newFixedThreadPool(4);
                IngotDataSource _ = pool.unwrap(IngotDataSource.class)) {
            try (Connection connection = pool.getConnection()) {
                connection.createStatement().execute("CREATE TABLE hits (id INT)");
            }
            pool.getHikariPoolMXBean().softEvictConnections();
            List<Callable<Integer>> inserts = IntStream.rangeClosed(1, 40)
                    .<Callable<Integer>>mapToObj(id -> () -> {
                        try (Connection connection = pool.getConnection();
                                PreparedStatement insert = connection.prepareStatement("INSERT INTO hits VALUES (?)")) {
                            insert.setInt(1, id);
                            return insert.executeUpdate();
                        }
                    })
                    .toList();
            for (Future<Integer> count : threads.invokeAll(inserts)) {
                assertThat(count.get()).isOne();
            }
            try (Connection connection = pool.getConnection()) {
                assertThat(lines(connection.createStatement().executeQuery("SELECT count(*), sum(id) FROM hits")))
                        .containsExactly("40|820");
            }
        }
    }

    @Test
    void jooqBuildsQueriesAndReadsTheSchema() {
        System.setProperty("org.jooq.no-logo", "true");
        System.setProperty("org.jooq.no-tips", "true");
        try (IngotDataSource source = new IngotDataSource()) {
            DSLContext jooq = DSL.using(source, SQLDialect.DEFAULT);
            Table<?> sales = table(name("sales"));
            Field<String> region = field(name("region"), String.class);
            Field<BigDecimal> amount = field(name("amount"), BigDecimal.class);
            Field<LocalDate> day = field(name("day"), LocalDate.class);
            LocalDate leap = LocalDate.of(2020, 2, 29);
            jooq.execute("CREATE TABLE sales (region STRING NOT NULL, amount DECIMAL(12,2), day DATE)");
            BatchBindStep batch =
                    jooq.batch(jooq.insertInto(sales, region, amount, day).values((String) null, null, null));
            assertThat(batch.bind("north", new BigDecimal("1.5"), leap)
                            .bind("north", 2, leap)
                            .bind("south", 4, leap.minusDays(1))
                            .execute())
                    .containsExactly(1, 1, 1);

            assertThat(jooq.select(region, sum(amount))
                            .from(sales)
                            .where(day.ge(leap))
                            .groupBy(region)
                            .fetchMap(region, sum(amount)))
                    .isEqualTo(Map.of("north", new BigDecimal("3.50")));
            assertThat(jooq.fetch("SELECT amount, array(1, 2) FROM sales WHERE region = ?", "south")
                            .map(row -> List.of(row.get(0), List.of(row.get(1, Integer[].class)))))
                    .containsExactly(List.of(new BigDecimal("4.00"), List.of(1, 2)));
            Table<?> found = jooq.meta().getTables("sales").getFirst();
            assertThat(found.fields()).extracting(Field::getName).containsExactly("region", "amount", "day");
            assertThat(found.fields())
                    .extracting(column -> column.getDataType().nullable())
                    .containsExactly(false, true, true);
            assertThat(found.field(1).getDataType().scale()).isEqualTo(2);
        }
    }

    @Test
    void sqllineRunsAScript(@TempDir Path folder) throws IOException {
        Path script = Files.writeString(folder.resolve("script.sql"), """
            CREATE TABLE pets (name STRING, born DATE, toys ARRAY<STRING>);
            INSERT INTO pets VALUES ('Rex', DATE '2020-02-29', array('ball'));
            SELECT * FROM pets;
            !tables
            !columns pets
            !primarykeys pets
            !typeinfo
            !dbinfo
            """);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        SqlLine sqlline = new SqlLine();
        PrintStream out = new PrintStream(bytes, true, StandardCharsets.UTF_8);
        sqlline.setOutputStream(out);
        sqlline.setErrorStream(out);
        SqlLine.Status status = sqlline.begin(
                new String[] {
                    "-u",
                    "jdbc:ingot:",
                    "-n",
                    "",
                    "-p",
                    "",
                    "--outputformat=csv",
                    "--maxWidth=200",
                    "--historyFile=" + folder.resolve("history"),
                    "--run=" + script
                },
                InputStream.nullInputStream(),
                false);
        assertThat(bytes.toString(StandardCharsets.UTF_8))
                .contains(
                        "'Rex','2020-02-29','[ball]'",
                        "'default','pets','TABLE'",
                        "'pets','born','91','DATE'",
                        "'TIMESTAMP_NTZ','93'")
                .containsPattern("getDatabaseProductName +Ingot")
                .doesNotContain("Error", "Exception");
        assertThat(status).isEqualTo(SqlLine.Status.OK);
    }
}
