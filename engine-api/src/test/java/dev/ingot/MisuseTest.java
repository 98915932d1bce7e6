package dev.ingot;

import static dev.ingot.Functions.col;
import static dev.ingot.Functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Iterator;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Host code that closes, throws or passes what it should not.
class MisuseTest extends EngineFixture {
    record Item(int id) {}

    @ParameterizedTest
    @ValueSource(ints = {0, 3_000_000})
    void aFunctionMayCloseItsOwnEngine(int from) throws InterruptedException {
        session.execute("CREATE TABLE t AS SELECT id * id AS n FROM range(4000000)");
        session.registerFunction("f", JavaFunction.of(LongUnaryOperator.class, n -> {
            if (n >= (long) from * from) {
                engine.close();
            }
            return n;
        }));
        failure("HY008", () -> rows("SELECT max(f(n)) FROM t"));
        assertThat(engine.memoryInUse()).isZero();
    }

    @Test
    void rowsOfAClosedResultAreAnError() {
        QueryResult result = session.query("SELECT id FROM range(3)");
        Iterator<ResultRow> rows = result.rows().iterator();
        rows.next();
        result.close();
        assertThatThrownBy(rows::next).isInstanceOf(IngotException.class).hasMessageContaining("closed");
    }

    @Test
    void whateverTheHostThrowsIsTheCause() {
        AssertionError error = new AssertionError("mine");
        session.register("broken", new TableProvider() {
            @Override
            public Schema schema() {
                return new Schema(List.of(Field.nullable("a", ArrowType.Bool.INSTANCE)));
            }

            @Override
            public List<Partition> scan(Request request) {
                throw error;
            }
        });
        assertThat(failure("39000", () -> rows("SELECT * FROM broken"))).hasCause(error);
        assertThat(failure(
                        "39000",
                        () -> session.register("items", Item.class, () -> {
                            throw error;
                        })))
                .hasCause(error);
    }

    @Test
    void anArrayOfObjectsIsOneColumnThoughJavaSpreadsIt() {
        session.execute("CREATE TABLE t (s STRING)");
        try (Appender appender = session.appender("t")) {
            Object[] words = new String[] {"a", null};
            appender.append(words).appendFirst(1, words);
            failure("22023", () -> appender.append((Object) null));
            failure("22023", () -> appender.appendFirst(1, (Object) null));
        }
        assertThat(rows("SELECT * FROM t")).containsExactly("a", "NULL", "a");
    }

    @Test
    void columnsThatShareANameSurviveOtherColumnsChanging() {
        DataFrame left = session.dataFrame("SELECT 1 AS id, 2 AS k");
        DataFrame joined = left.crossJoin(session.dataFrame("SELECT 3 AS id"));
        DataFrame changed = joined.withColumn("k", col("k").plus(lit(5))).withColumnRenamed("k", "m");
        assertThat(changed.columns()).extracting(ResultColumn::name).containsExactly("id", "m", "id");
        assertThat(changed.collect()).hasToString("[[1, 7, 3]]");
    }
}
