package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntUnaryOperator;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;

class JavaFunctionTest extends EngineFixture {
    interface Describe {
        String apply(byte count, String text, BigDecimal amount, Short extra);
    }

    private static <T> JavaFunction identity(Class<T> type) {
        return JavaFunction.of(type, type, value -> value);
    }

    @Test
    void lambdasAndMethods() {
        long step = 10;
        session.registerFunction("Stepped", JavaFunction.of(LongUnaryOperator.class, x -> x + step));
        session.registerFunction("root", JavaFunction.ofMethod(Math.class, "cbrt"));
        assertThat(rows("SELECT stepped(id), STEPPED(nullif(id, 1)), root(id * 8), stepped(5) FROM range(2)"))
                .containsExactly("10\t10\t0.0\t15", "11\tNULL\t2.0\t15");
        failure("42605", () -> rows("SELECT stepped()"));
        failure("42K09", () -> rows("SELECT stepped(DATE '2020-01-01')"));
        failure("42883", () -> Results.lines(engine.openSession(), "SELECT stepped(1)"));
        failure("42723", () -> session.registerFunction("abs", identity(Long.class)));
        failure("0A000", () -> session.registerFunction("f", identity(Thread.class)));
    }

    @Test
    void everyTypeGoesInAndOut() {
        Map.<Class<?>, String>ofEntries(
                        Map.entry(Boolean.class, "true"),
                        Map.entry(Byte.class, "-3Y"),
                        Map.entry(Short.class, "-300S"),
                        Map.entry(Integer.class, "7"),
                        Map.entry(Long.class, "8L"),
                        Map.entry(Float.class, "1.5F"),
                        Map.entry(Double.class, "2.5D"),
                        Map.entry(String.class, "'né'"),
                        Map.entry(byte[].class, "X'00FF'"),
                        Map.entry(BigDecimal.class, "-12345678901234567890.5"),
                        Map.entry(LocalDate.class, "DATE '1960-01-02'"),
                        Map.entry(Instant.class, "TIMESTAMP '1960-01-02 03:04:05.000006'"),
                        Map.entry(LocalDateTime.class, "TIMESTAMP_NTZ '2020-01-02 03:04:05'"),
                        Map.entry(Period.class, "INTERVAL '-1-2' YEAR TO MONTH"),
                        Map.entry(Duration.class, "INTERVAL '-1 02:03:04.5' DAY TO SECOND"))
                .forEach((type, value) -> {
                    session.registerFunction("same", identity(type));
                    assertThat(rows(
                                    "SELECT same(v) = v, same(%1$s) = %1$s FROM (SELECT if(id = 0, %1$s, NULL) v FROM range(2))"
                                            .formatted(value)))
                            .as(value)
                            .containsExactly("true\ttrue", "NULL\ttrue");
                });
    }

    @Test
    void nullsOnRequest() {
        Describe describe =
                (count, text, amount, extra) -> count == 2 ? null : count + " " + text + " " + amount + " " + extra;
        session.registerFunction(
                "told", JavaFunction.of(Describe.class, describe).calledOnNull());
        assertThat(
                        rows(
                                "SELECT told(a, b, c, d) FROM VALUES (0, 'x', 1.50, 4), (1, NULL, NULL, NULL), (2, '', 0, 0), (NULL, 'y', 1, 1) t(a, b, c, d)"))
                .containsExactly("0 x 1.50 4", "1 null null null", "NULL", "NULL");
    }

    @Test
    void aClassOfAnotherLoader() {
        ClassLoader loader = new ClassLoader(ClassLoader.getPlatformClassLoader()) {};
        Object negate = Proxy.newProxyInstance(
                loader, new Class<?>[] {IntUnaryOperator.class}, (_, _, operands) -> -(int) operands[0]);
        session.registerFunction("flip", JavaFunction.of(IntUnaryOperator.class, (IntUnaryOperator) negate));
        assertThat(rows("SELECT sum(flip(id)) FROM range(100)")).containsExactly("-4950");
    }

    @Test
    void anExceptionIsTheCauseOfTheError() {
        RuntimeException thrown = new IllegalStateException("no");
        session.registerFunction("picky", JavaFunction.of(LongUnaryOperator.class, x -> {
            if (x == 70_000) {
                throw thrown;
            }
            return x;
        }));
        assertThat(failure("39000", () -> rows("SELECT sum(picky(id)) FROM range(100000)")))
                .hasMessageContaining("\"picky\"")
                .cause()
                .isSameAs(thrown);
        failure("39000", () -> rows("SELECT try_cast(picky(70000) AS INT)"));
        assertThat(rows("SELECT max(CASE WHEN id < 0 THEN picky(70000) ELSE picky(id) END) FROM range(9)"))
                .containsExactly("8");
    }

    @Test
    void aNondeterministicFunctionIsCalledForEachRow() {
        AtomicLong calls = new AtomicLong();
        session.registerFunction(
                "ticket",
                JavaFunction.of(LongSupplier.class, calls::incrementAndGet).nondeterministic());
        assertThat(rows("SELECT count(DISTINCT n) FROM (SELECT ticket() n FROM range(50))"))
                .containsExactly("50");
    }

    @Test
    void aPreparedQuerySeesAReplacedFunction() {
        PreparedQuery query = session.prepare("SELECT f(id) FROM range(3, 4)");
        for (long factor : new long[] {2, 5}) {
            session.registerFunction("f", JavaFunction.of(LongUnaryOperator.class, x -> x * factor));
            assertThat(Results.lines(query.run())).containsExactly("" + 3 * factor);
        }
    }

    @Test
    void takesAndGivesUtf8() {
        session.registerFunction(
                "dashed",
                JavaFunction.of(byte[].class, byte[].class, text -> {
                            text[0] = '-';
                            return text;
                        })
                        .overUtf8());
        session.execute("CREATE TABLE words AS SELECT * FROM VALUES ('año'), (NULL) AS t (word)");
        assertThat(rows("SELECT dashed(word), word FROM words")).containsExactly("-ño\taño", "NULL\tNULL");
        assertThat(rows("SHOW FUNCTIONS LIKE 'dash*|dayofweek'")).containsExactly("dashed", "dayofweek");
        assertThat(rows("DESCRIBE FUNCTION Dashed")).startsWith("Function: dashed");
    }
}
