package dev.ingot.runtime.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.function.ScalarFunction.Trait;
import dev.ingot.runtime.type.Primitive;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FunctionRegistryTest {
    private static final CallOperand TEXT = CallOperand.variable(Primitive.STRING);
    private static final CallOperand INT = CallOperand.variable(Primitive.INT);

    @Test
    void refusesWithSparksStates() {
        assertRefused("42883", "\"lenght\" does not exist", "lenght", TEXT);
        assertRefused("42605", "does not take 2 arguments", "upper", TEXT, TEXT);
        assertRefused("42K09", "cannot be applied to (INT)", "year", INT);
        assertRefused("42K09", "argument 2 of round must be a constant", "round", INT, INT);
    }

    @Test
    void aNameBelongsToOneFamily() {
        assertThat(FunctionRegistry.names()).doesNotHaveDuplicates().contains("substring", "year");
    }

    @Test
    void rulesRecognizeFunctionsUnderAnyAlias() {
        assertThat(KnownFunction.of(bind("UCASE", TEXT))).contains(KnownFunction.UPPER);
        assertThat(KnownFunction.of(bind("ilike", TEXT, TEXT))).contains(KnownFunction.ILIKE);
        CallOperand bytes = CallOperand.variable(Primitive.BINARY);
        assertThat(KnownFunction.of(bind("contains", bytes, bytes))).isEmpty();
        assertThat(KnownFunction.of(bind("lcase", TEXT))).contains(KnownFunction.LOWER);
        assertThat(KnownFunction.of(bind("startswith", TEXT, TEXT))).contains(KnownFunction.STARTS_WITH);
        assertThat(KnownFunction.of(bind("endswith", TEXT, TEXT))).contains(KnownFunction.ENDS_WITH);
        assertThat(KnownFunction.of(bind("contains", TEXT, TEXT))).contains(KnownFunction.CONTAINS);
    }

    @Test
    void likeShowsAPatternOfPercentSignsOnly() {
        assertThat(LikePattern.of(like("a%b%%c%"))).contains(new LikePattern("a", List.of("b", "c"), "", false));
        assertThat(LikePattern.of(like("ab"))).contains(new LikePattern("ab", List.of(), "", true));
        assertThat(LikePattern.of(like("a_%"))).isEmpty();
        assertThat(LikePattern.of(like("a\\%"))).isEmpty();
        assertThat(like("a_\\%").traits()).doesNotContain(Trait.CAN_FAIL);
    }

    @Test
    void aSeedRepeatsItsSequence() {
        assertThat(draws(7)).isEqualTo(draws(7)).isNotEqualTo(draws(8)).doesNotHaveDuplicates();
        assertThat(bind("rand").traits()).contains(Trait.NONDETERMINISTIC);
    }

    @Test
    void constantsCompareInSqlOrder() {
        assertThat(Constants.compare(Primitive.DOUBLE, -0.0, 0.0)).isZero();
        assertThat(Constants.compare(Primitive.FLOAT, Float.NaN, Float.POSITIVE_INFINITY))
                .isPositive();
        assertThat(Constants.compare(Primitive.STRING, "😀", "Ａ")).isPositive();
    }

    @Test
    void foldingLeavesAHugeResultToTheQuery() {
        assertThatThrownBy(() -> Constants.invoke(bind("repeat", TEXT, INT), List.of("ab", 1_000_000_000)))
                .isInstanceOf(QueryException.class);
    }

    private static List<Object> draws(long seed) {
        ScalarFunction rand = bind("rand", CallOperand.constant(Primitive.BIGINT, seed));
        return Stream.generate(() -> Constants.invoke(rand, List.of(seed)))
                .limit(5)
                .toList();
    }

    private static ScalarFunction like(String pattern) {
        return bind("like", TEXT, CallOperand.constant(Primitive.STRING, pattern));
    }

    private static ScalarFunction bind(String name, CallOperand... operands) {
        return FunctionRegistry.bind(name, List.of(operands), ZoneOffset.UTC);
    }

    private static void assertRefused(String state, String message, String name, CallOperand... operands) {
        assertThatThrownBy(() -> bind(name, operands))
                .hasMessageContaining(message)
                .isInstanceOfSatisfying(
                        QueryException.class,
                        error -> assertThat(error.state().code()).isEqualTo(state));
    }
}
