package dev.ingot.runtime.memory;

import dev.ingot.runtime.error.QueryException;
import dev.ingot.runtime.error.SqlState;
import java.util.ArrayDeque;
import java.util.Comparator;
import org.agrona.BitUtil;
import org.agrona.collections.Long2ObjectHashMap;

/// Keeps freed blocks for reuse, because the first touch of a fresh page costs more than the work done in it.
///
/// Idle blocks count against a budget whenever it takes more from the system, so that the two together stay within it.
public final class BlockPool {
    static final BlockPool SHARED = new BlockPool(Math.min(Runtime.getRuntime().maxMemory() / 2, 2L << 30));

    private static final long ALWAYS_KEPT = 16 << 20;
    private static final int CACHE_LINE = 64;
    private static final int CLASSES_PER_DOUBLING = 4;

    private final Long2ObjectHashMap<ArrayDeque<Block>> idle = new Long2ObjectHashMap<>();
    private final long idleLimit;
    private long idleBytes;

    BlockPool(long idleLimit) {
        this.idleLimit = idleLimit;
    }

    synchronized long idleBytes() {
        return idleBytes;
    }

    /// Rounds a request up to its size class, which wastes at most a fifth of the block.
    static long capacityFor(long bytes) {
        if (bytes < 0 || bytes > 1L << 48) {
            throw new QueryException(SqlState.OUT_OF_MEMORY, "cannot allocate " + bytes + " bytes");
        }
        long step = Math.max(CACHE_LINE, Long.highestOneBit(bytes) / CLASSES_PER_DOUBLING);
        return BitUtil.align(Math.max(bytes, 1), step);
    }

    /// Returns idle blocks to the system, but for so few that it would not pay.
    public static void drain() {
        SHARED.shrinkToFit(new LimitedBudget(ALWAYS_KEPT));
    }

    /// A block of `capacity` bytes, which the caller has reserved from `budget`.
    Block take(long capacity, MemoryBudget budget) {
        synchronized (this) {
            ArrayDeque<Block> blocks = idle.get(capacity);
            if (blocks != null && !blocks.isEmpty()) {
                idleBytes -= capacity;
                return blocks.pop();
            }
        }
        makeRoom(capacity, budget);
        boolean huge = capacity >= Pages.HUGE;
        long alignment = huge ? Pages.HUGE : CACHE_LINE;
        long allocation = Memory.allocate(capacity + alignment);
        long address = BitUtil.align(allocation, alignment);
        if (huge) {
            Pages.requestHuge(address, capacity);
        }
        return new Block(allocation, address, capacity);
    }

    synchronized void give(Block block) {
        if (idleBytes + block.capacity() > idleLimit) {
            // Sizes that are no longer asked for must not crowd out those that are.
            trim();
        }
        if (block.capacity() > idleLimit) {
            free(block);
            return;
        }
        idle.computeIfAbsent(block.capacity(), (long capacity) -> new ArrayDeque<>())
                .push(block);
        idleBytes += block.capacity();
    }

    /// Gives back as much as is about to be taken, and no more, since the blocks may be of use under other budgets.
    private synchronized void makeRoom(long bytes, MemoryBudget budget) {
        for (long owed = bytes; owed > 0 && idleBytes > 0 && !budget.hasRoomFor(idleBytes, 1); ) {
            owed -= freeOldest(closestTo(owed));
        }
    }

    private ArrayDeque<Block> closestTo(long bytes) {
        return idle.values().stream()
                .filter(blocks -> !blocks.isEmpty())
                .min(Comparator.comparingLong(
                        blocks -> Math.abs(blocks.getLast().capacity() - bytes)))
                .orElseThrow();
    }

    private long freeOldest(ArrayDeque<Block> blocks) {
        Block oldest = blocks.removeLast();
        idleBytes -= oldest.capacity();
        free(oldest);
        return oldest.capacity();
    }

    synchronized void shrinkToFit(MemoryBudget budget) {
        while (idleBytes > 0 && !budget.hasRoomFor(idleBytes, 1)) {
            trim();
        }
    }

    private static void free(Block block) {
        Pages.discard(block.address(), block.capacity());
        Memory.free(block.allocation());
    }

    /// Returns the older half of each size class to the system.
    private void trim() {
        for (ArrayDeque<Block> blocks : idle.values()) {
            for (int keep = blocks.size() / 2; blocks.size() > keep; ) {
                freeOldest(blocks);
            }
        }
    }
}
