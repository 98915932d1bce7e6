package dev.ingot;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;

/// An engine and a session for each test, which must hold no memory and no spill file once closed.
abstract class EngineFixture {
    final Engine engine = Engine.builder().threads(4).open();
    final Session session = engine.openSession();

    @AfterEach
    void closeWithoutLeaks() {
        engine.close();
        assertThat(engine.memoryInUse()).isZero();
        assertThat(engine.state().spillSpace().openFiles()).isZero();
    }

    void limitWithoutSpilling(String size) {
        session.set("memory_limit", size);
        session.set("max_temp_directory_size", "0");
    }

    List<String> rows(String sql) {
        return Results.lines(session, sql);
    }

    static IngotException failure(String sqlState, ThrowingCallable action) {
        IngotException failure = org.assertj.core.api.Assertions.catchThrowableOfType(IngotException.class, action);
        assertThat(failure).isNotNull();
        assertThat(failure.sqlState()).as(failure.getMessage()).isEqualTo(sqlState);
        return failure;
    }
}
