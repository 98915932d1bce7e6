package dev.ingot.runtime.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OverflowTest {
    private static final int LIMIT = 1 << 20;

    private final LimitedBudget budget = new LimitedBudget(LIMIT);
    private final Path folder;
    private final SpillSpace space;
    private final Allocator allocator;

    OverflowTest(@TempDir Path folder) {
        this.folder = folder;
        space = new SpillSpace(folder);
        allocator = new Allocator(budget, space);
    }

    @AfterEach
    void nothingIsLeft() {
        allocator.close();
        assertThat(budget.reserved()).isZero();
        assertThat(space.usedBytes()).isZero();
        assertThat(space.openFiles()).isZero();
    }

    @Test
    void blocksPastTheLimitKeepTheirContents() {
        record Filled(long address, int bytes, byte value) {}
        SplittableRandom random = new SplittableRandom(1);
        List<Filled> live = new ArrayList<>();
        for (int round = 0; round < 600; round++) {
            int bytes = 1 + random.nextInt(1 << random.nextInt(4, 20));
            live.add(new Filled(allocator.allocate(bytes), bytes, (byte) round));
            Memory.fill(live.getLast().address(), bytes, (byte) round);
            if (random.nextInt(3) == 0) {
                allocator.free(live.remove(random.nextInt(live.size())).address());
            }
        }
        assertThat(allocator.heldBytes()).isGreaterThan(4 * LIMIT);
        assertThat(allocator.peakBytes()).isLessThan(LIMIT);
        for (Filled block : live) {
            assertThat(Memory.getByte(block.address())).isEqualTo(block.value());
            assertThat(Memory.getByte(block.address() + block.bytes() - 1)).isEqualTo(block.value());
        }
    }

    @Test
    void aLargeHolderLeavesRoomForSmallOnes() {
        Allocator large = allocator.child();
        while (large.spilledBytes() == 0) {
            large.allocate(4096);
        }
        Allocator small = allocator.child();
        small.allocate(LIMIT / 20);
        assertThat(small.spilledBytes()).isZero();
    }

    @Test
    void aTentativeAllocatorIsRefusedOnlyWhenItIsLarge() {
        budget.reserve(LIMIT);
        Allocator attempt = allocator.child();
        attempt.setTentative(true);
        attempt.child().allocate(LIMIT / 20);
        assertThat(attempt.wasRefused()).isFalse();
        assertThat(stateOf(() -> attempt.child().allocate(LIMIT / 20))).isEqualTo(SqlState.OUT_OF_MEMORY);
        assertThat(attempt.wasRefused()).isTrue();
        attempt.setTentative(false);
        attempt.allocate(LIMIT);
        budget.release(LIMIT);
    }

    @Test
    void aFileGivesBackWhatWasAppendedUntilTheDiskIsFull() {
        space.configure(folder, 20);
        SpillFile file = allocator.newSpillFile();
        long word = allocator.allocate(Long.BYTES);
        Memory.putLong(word, 7);
        long first = file.append(word, Long.BYTES);
        Memory.putLong(word, 9);
        long second = file.append(word, Long.BYTES);
        assertThat(stateOf(() -> file.append(word, Long.BYTES))).isEqualTo(SqlState.DISK_FULL);
        assertThat(stateOf(() -> allocator.allocate(LIMIT))).isEqualTo(SqlState.DISK_FULL);
        file.read(first, word, Long.BYTES);
        assertThat(Memory.getLong(word)).isEqualTo(7);
        file.read(second, word, Long.BYTES);
        assertThat(Memory.getLong(word)).isEqualTo(9);
        assertThat(allocator.spilledBytes()).isEqualTo(16);
    }

    @Test
    void anInterruptedWriteIsACancellation() {
        SpillFile file = allocator.newSpillFile();
        long word = allocator.allocateZeroed(Long.BYTES);
        Thread.currentThread().interrupt();
        SqlState state = stateOf(() -> file.append(word, Long.BYTES));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(state).isEqualTo(SqlState.CANCELLED);
    }

    @Test
    void onlyWhatAKilledProcessLeftIsSwept() throws IOException {
        Path left = Files.createFile(folder.resolve("ingot-" + UUID.randomUUID() + ".spill"));
        Path users = Files.createFile(folder.resolve("ingot-notes.spill"));
        allocator.newSpillFile();
        assertThat(left).doesNotExist();
        assertThat(users).exists();
    }

    private static SqlState stateOf(Runnable failing) {
        return catchThrowableOfType(QueryException.class, failing::run).state();
    }
}
