package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ingot.ColumnFilter.Compare;
import dev.ingot.ColumnFilter.Operator;
import dev.ingot.planner.plan.Limit;
import dev.ingot.planner.plan.Plan;
import dev.ingot.planner.rule.PlannerContext;
import dev.ingot.planner.rule.Rule;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;

class TableProviderTest extends EngineFixture {
    private static final String ROWS =
            "SELECT CAST(id AS INT) id, concat('n', id) name, CAST(id AS DECIMAL(5,1)) price FROM range(%s, %s)";

    private final List<TableProvider.Request> requests = new ArrayList<>();
    private final List<ScriptedReader> readers = new CopyOnWriteArrayList<>();

    /// Three partitions of two batches, each of which `batch` makes of ten numbers.
    private TableProvider provider(String batch) {
        return new TableProvider() {
            @Override
            public Schema schema() {
                try (QueryResult result = session.query(ROWS.formatted(0, 0))) {
                    return result.getVectorSchemaRoot().getSchema();
                }
            }

            @Override
            public List<Partition> scan(Request request) {
                requests.add(request);
                return Stream.of(0, 20, 40)
                        .<Partition>map(first -> () -> {
                            ScriptedReader reader = new ScriptedReader(
                                    engine.openSession(), request.allocator(), batch.formatted(0, 0));
                            readers.add(reader);
                            return reader.feed(
                                            batch.formatted(first, first + 10), batch.formatted(first + 10, first + 20))
                                    .end();
                        })
                        .toList();
            }
        };
    }

    @Test
    void isToldTheColumnsAndFilters() {
        session.register("t", provider(ROWS));
        assertThat(Results.lines(
                        session.query("SELECT id FROM t WHERE id > ? AND name LIKE 'n1%' AND id % 2 = 0", 14L)))
                .containsExactly("16", "18");
        assertThat(requests.getLast().columns()).containsExactly("id", "name");
        assertThat(requests.getLast().filters())
                .containsExactlyInAnyOrder(
                        new Compare("id", Operator.GREATER_OR_EQUAL, 15), new ColumnFilter.StartsWith("name", "n1"));
        assertThat(rows("SELECT count(*) FROM t WHERE price <= 2.55 AND name IN ('n1', 'n9')"))
                .containsExactly("1");
        assertThat(requests.getLast().filters())
                .containsExactlyInAnyOrder(
                        new Compare("price", Operator.LESS_OR_EQUAL, new BigDecimal("2.5")),
                        new ColumnFilter.In("name", List.of("n1", "n9")));
        assertThat(rows("SELECT count(*) FROM t")).containsExactly("60");
        assertThat(readers).allMatch(reader -> reader.closed);
    }

    @Test
    void isToldALimitOnlyWhereItMayStopThere() {
        session.register("t", provider(ROWS));
        session.set("batch_size", "8");
        assertThat(rows("SELECT id + 1 FROM t LIMIT 2 OFFSET 7")).containsExactly("8", "9");
        assertThat(requests.getLast().limit()).hasValue(9);
        for (String sql : List.of(
                "SELECT id FROM t WHERE id > 50 LIMIT 2",
                "SELECT id FROM t WHERE id % 9 = 0 LIMIT 2",
                "SELECT id FROM t ORDER BY id DESC LIMIT 2")) {
            assertThat(rows(sql)).hasSize(2);
            assertThat(requests.getLast().limit()).isEmpty();
        }
        assertThat(readers).allMatch(reader -> reader.closed);
    }

    @Test
    void faultsBecomeErrors() {
        session.register("t", provider("SELECT id FROM range(%s, %s)"));
        assertThat(failure("22023", () -> rows("SELECT id FROM t"))).hasMessageContaining("BIGINT");
        assertThat(failure("22023", () -> rows("SELECT name FROM t"))).hasMessageContaining("missing");
        session.register("t", provider(ROWS + " WHERE 1 / (id - 30) <> 0"));
        assertThat(failure("39000", () -> rows("TABLE t"))).hasCauseInstanceOf(IngotException.class);
        assertThat(readers).allMatch(reader -> reader.closed);
    }

    @Test
    void tableFunctions() {
        record Word(int place, String word) {}
        session.registerFunction("words", TableFunction.ofRecords(Word.class, arguments -> {
            String[] words = ((String) arguments.getFirst()).split(" ", -1);
            return IntStream.range(0, words.length)
                    .mapToObj(place -> new Word(place, words[place]))
                    .toList();
        }));
        session.registerFunction("numbers", TableFunction.of(_ -> provider(ROWS)));
        PreparedQuery query =
                session.prepare("SELECT word, name FROM words(lower(?)) JOIN numbers() ON id = place ORDER BY id");
        assertThat(Results.lines(query.run("A B"))).containsExactly("a\tn0", "b\tn1");
        assertThat(Results.lines(query.run("C"))).containsExactly("c\tn0");
        assertThat(failure("39000", () -> rows("SELECT * FROM words(1)"))).hasCauseInstanceOf(ClassCastException.class);
        failure("42K09", () -> rows("SELECT * FROM words(rand())"));
    }

    @Test
    void anOptimizerRule() {
        final class CapRows implements Rule<Limit> {
            @Override
            public Optional<Plan> rewrite(Limit limit, PlannerContext context) {
                return limit.count() > 2 ? Optional.of(new Limit(limit.input(), 2, limit.offset())) : Optional.empty();
            }
        }
        PlannerExtensions.addOptimizerRule(session, new CapRows());
        assertThat(rows("SELECT id FROM range(9) LIMIT 5")).containsExactly("0", "1");
    }
}
