package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.TreeSet;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class JavaAggregateTest extends EngineFixture {
    public static final class WeightedSum implements JavaAggregate<WeightedSum> {
        private long sum;

        public void add(long value, int weight) {
            sum = Math.addExact(sum, value * weight);
        }

        @Override
        public void merge(WeightedSum other) {
            sum += other.sum;
        }

        public long result() {
            return sum;
        }
    }

    public static final class Words implements JavaAggregate<Words> {
        private final TreeSet<String> words = new TreeSet<>();

        public void add(String word) {
            words.add(word);
        }

        @Override
        public void merge(Words other) {
            words.addAll(other.words);
        }

        public String result() {
            return String.join("+", words);
        }
    }

    @BeforeEach
    void register() {
        session.registerAggregate("weighted", WeightedSum::new);
        session.registerAggregate("words", Words::new);
    }

    @Test
    void agreesWithSumInEveryKindOfGrouping() {
        for (String keys : List.of("id % 3", "id DIV 2", "string(id % 1000)", "ROLLUP (id % 3, id % 5)")) {
            assertThat(rows("""
                    SELECT every(same) FROM (
                      SELECT weighted(id, 2) = 2 * sum(id) AND weighted(DISTINCT id %% 7, 1) = sum(DISTINCT id %% 7)
                        AND weighted(id, 1) FILTER (WHERE id > 9) <=> sum(id) FILTER (WHERE id > 9) AS same
                      FROM range(50000) GROUP BY %s)""".formatted(keys))).containsExactly("true");
        }
    }

    @Test
    void skipsNullsAndRunsOverFrames() {
        assertThat(rows("SELECT words(w), words(w) FILTER (WHERE false) FROM VALUES ('b'), (NULL), ('a') t(w)"))
                .containsExactly("a+b\tNULL");
        assertThat(rows("""
                SELECT words(id) OVER (ORDER BY id), words(id) OVER (ORDER BY id ROWS 1 PRECEDING), words(id) OVER ()
                FROM range(3) ORDER BY id""")).containsExactly("0\t0\t0+1+2", "0+1\t0+1\t0+1+2", "0+1+2\t1+2\t0+1+2");
    }

    @Test
    void refusesWhatDoesNotFit() {
        failure("42605", () -> rows("SELECT weighted(1)"));
        failure("42K09", () -> rows("SELECT weighted(DATE '2020-01-01', 1)"));
        failure("42903", () -> rows("SELECT 1 FROM range(1) WHERE weighted(id, 1) > 0"));
        failure("42723", () -> session.registerAggregate("sum", Words::new));
        assertThat(failure("39000", () -> rows("SELECT weighted(9223372036854775807 - id, 1) FROM range(2)")))
                .hasRootCauseInstanceOf(ArithmeticException.class);
    }
}
