package dev.ingot.runtime.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AllocatorTest {
    private final LimitedBudget budget = new LimitedBudget(1 << 20);

    @Test
    void closingFreesItsChildrenToo() {
        try (Allocator allocator = new Allocator(budget)) {
            allocator.allocate(1000);
            new Arena(allocator.child()).allocate(50_000);
            assertThat(budget.reserved()).isGreaterThanOrEqualTo(51_000).isEqualTo(allocator.heldBytes());
        }
        assertThat(budget.reserved()).isZero();
    }

    @Test
    void theLimitHoldsUntilSomethingIsFreed() {
        try (Allocator allocator = new Allocator(budget)) {
            long first = allocator.allocate(700_000);
            assertThatThrownBy(() -> allocator.allocate(700_000))
                    .isInstanceOfSatisfying(
                            QueryException.class,
                            error -> assertThat(error.state()).isEqualTo(SqlState.OUT_OF_MEMORY));
            long held = budget.reserved();
            allocator.free(first);
            allocator.allocate(700_000);
            assertThat(budget.reserved()).isEqualTo(held);
        }
    }

    @Test
    void pooledBlocksMakeWayForOthersOnlyAsTheBudgetNeeds() {
        BlockPool pool = new BlockPool(Long.MAX_VALUE);
        Stream.generate(() -> pool.take(128 << 10, budget)).limit(8).toList().forEach(pool::give);
        budget.reserve(384 << 10);
        Block larger = pool.take(384 << 10, budget);
        assertThat(pool.idleBytes()).isEqualTo(640 << 10);
        pool.give(larger);
        pool.shrinkToFit(new LimitedBudget(0));
        assertThat(pool.idleBytes()).isZero();
    }

    @Test
    void checkedModeRefusesAccessOutsideLiveBlocks() {
        try (Allocator allocator = new Allocator(budget)) {
            long block = allocator.allocate(20);
            Memory.putInt(block + 16, 7);
            assertThat(Memory.getPartialLong(block + 16, 4)).isEqualTo(7);
            assertThatThrownBy(() -> Memory.getInt(block + 17)).hasMessageContaining("outside every live block");
            allocator.free(block);
            assertThatThrownBy(() -> Memory.getByte(block)).hasMessageContaining("outside every live block");
        }
    }
}
