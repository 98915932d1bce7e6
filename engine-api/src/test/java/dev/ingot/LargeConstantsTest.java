package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.ingot.codegen.value.Support;
import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.exec.Cancellation;
import dev.ingot.runtime.function.CallOperand;
import dev.ingot.runtime.function.Constants;
import dev.ingot.runtime.function.FunctionRegistry;
import dev.ingot.runtime.function.ScalarFunction;
import dev.ingot.runtime.type.Primitive;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LargeConstantsTest extends EngineFixture {
    @Test
    void aStatementFoldsOnlySoManyOfThemOntoTheHeap() {
        String columns = IntStream.range(0, 12)
                .mapToObj(column -> "length(repeat('x', 1000000 + %d))".formatted(column))
                .collect(Collectors.joining(" + "));
        assertThat(String.join("\n", rows("EXPLAIN SELECT " + columns))).contains("repeat(");
        assertThat(rows("SELECT " + columns)).containsExactly("12000066");
    }

    @Test
    void aTryFunctionHidesNeitherALackOfMemoryNorATimeout() {
        ScalarFunction sequence = FunctionRegistry.bind(
                        "sequence",
                        List.of(CallOperand.variable(Primitive.INT), CallOperand.variable(Primitive.INT)),
                        ZoneOffset.UTC)
                .orNull("try_sequence");
        assertThat(sequence.has(ScalarFunction.Trait.NULL_ON_ERROR)).isTrue();
        assertThatThrownBy(() -> Constants.invoke(sequence, List.of(1, 100_000_000)))
                .hasMessageContaining("cannot allocate");

        Cancellation expired = new Cancellation();
        expired.expire(Duration.ofSeconds(1));
        QueryException timeout = catchThrowableOfType(QueryException.class, expired::check);
        assertThatThrownBy(() -> Support.forgiveBadData(timeout)).isSameAs(timeout);
    }
}
