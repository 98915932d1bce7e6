package dev.ingot.runtime.memory;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/// Owns blocks of off-heap memory for a query, a table or an operator, and frees what is left when it closes.
/// Thread-safe. Blocks are aligned to a cache line; small or short-lived values belong in an [Arena].
public final class Allocator implements AutoCloseable {
    private record Owned(BlockPool.Block block, long requested) {}

    private final MemoryBudget budget;
    private final @Nullable Allocator parent;
    private final Long2ObjectHashMap<Owned> blocks = new Long2ObjectHashMap<>();
    private final Set<Allocator> children = ConcurrentHashMap.newKeySet();
    private final AtomicLong held = new AtomicLong();
    private final AtomicLong peak = new AtomicLong();
    private final List<Runnable> closeActions = new ArrayList<>(0);
    private boolean closed;

    public Allocator(MemoryBudget budget) {
        this(budget, null);
    }

    private Allocator(MemoryBudget budget, @Nullable Allocator parent) {
        this.budget = budget;
        this.parent = parent;
    }

    /// An allocator that can be closed early, and closes with this one otherwise.
    public synchronized Allocator child() {
        requireOpen();
        Allocator child = new Allocator(budget, this);
        children.add(child);
        return child;
    }

    /// The address of `bytes` bytes with arbitrary contents.
    public long allocate(long bytes) {
        long capacity = BlockPool.capacityFor(bytes);
        budget.reserve(capacity);
        BlockPool.Block block;
        try {
            block = BlockPool.SHARED.take(capacity);
        } catch (RuntimeException failure) {
            budget.release(capacity);
            throw failure;
        }
        account(capacity);
        Memory.track(block.address(), bytes);
        Owned owned = new Owned(block, bytes);
        synchronized (this) {
            if (closed) {
                release(owned);
            }
            requireOpen();
            blocks.put(block.address(), owned);
        }
        return block.address();
    }

    public long allocateZeroed(long bytes) {
        long address = allocate(bytes);
        Memory.fill(address, bytes, (byte) 0);
        return address;
    }

    /// Moves a block into one of `bytes` bytes, keeping as much of its contents as fits.
    public long reallocate(long address, long bytes) {
        long moved = allocate(bytes);
        Owned old = disown(address);
        Memory.copy(address, moved, Math.min(old.requested(), bytes));
        release(old);
        return moved;
    }

    public void free(long address) {
        release(disown(address));
    }

    /// The bytes that this allocator and its children hold.
    public long heldBytes() {
        return held.get();
    }

    /// The limit of the budget, which other allocators may share.
    public long limit() {
        return budget.limit();
    }

    public long peakBytes() {
        return peak.get();
    }

    /// Runs `action` when this closes, or now if it has.
    public synchronized void onClose(Runnable action) {
        if (closed) {
            action.run();
        } else {
            closeActions.add(action);
        }
    }

    @Override
    public void close() {
        children.forEach(Allocator::close);
        synchronized (this) {
            closed = true;
            blocks.values().forEach(this::release);
            blocks.clear();
            closeActions.forEach(Runnable::run);
            closeActions.clear();
        }
        if (parent != null) {
            parent.children.remove(this);
        }
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("the allocator is closed");
        }
    }

    private synchronized Owned disown(long address) {
        Owned owned = blocks.remove(address);
        if (owned == null) {
            throw new IllegalStateException("this allocator holds no block at " + Long.toHexString(address));
        }
        return owned;
    }

    private void release(Owned owned) {
        BlockPool.Block block = owned.block();
        Memory.untrack(block.address(), owned.requested());
        BlockPool.SHARED.give(block);
        budget.release(block.capacity());
        account(-block.capacity());
    }

    private void account(long bytes) {
        peak.accumulateAndGet(held.addAndGet(bytes), Math::max);
        if (parent != null) {
            parent.account(bytes);
        }
    }
}
