package dev.ingot.runtime.memory;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/// Owns blocks of off-heap memory for a query, a table or an operator, and frees what is left when it closes.
/// Thread-safe. Blocks are aligned to a cache line; small or short-lived values belong in an [Arena].
///
/// Without a [SpillSpace], it fails when its budget is spent. With one, it *overflows*: further blocks lie in mapped
/// files. It does so before the budget is quite spent, and the sooner if it holds much:
///
/// ```
/// 0                                      13/16          15/16     limit
/// | rows that operators keep              | working memory | results |
/// ```
public final class Allocator implements AutoCloseable {
    private static final double LARGE_HOLDERS_SHARE = 13.0 / 16;
    private static final double SMALL_HOLDERS_SHARE = 15.0 / 16;

    /// A large holder has more than one in so many bytes of the limit.
    private static final int LARGE_FRACTION = 16;

    /// Under a lower limit, hardly a batch would be in memory.
    private static final long SMALLEST_SPILLING_LIMIT = 1 << 20;

    private record Owned(Block block, long requested, boolean mapped) {}

    private record Disk(SpillSpace space, MappedBlocks overflow) {}

    private final MemoryBudget budget;
    private final @Nullable Disk disk;
    private final @Nullable Allocator parent;
    private final Long2ObjectHashMap<Owned> blocks = new Long2ObjectHashMap<>();
    private final Set<Allocator> children = ConcurrentHashMap.newKeySet();
    private final AtomicLong inMemory = new AtomicLong();
    private final AtomicLong mapped = new AtomicLong();
    private final AtomicLong peak = new AtomicLong();
    private final AtomicLong spilled = new AtomicLong();
    private final List<Runnable> closeActions = new ArrayList<>(0);
    private volatile boolean tentative;
    private volatile boolean refused;
    private boolean closed;

    public Allocator(MemoryBudget budget) {
        this(budget, null, null);
    }

    public Allocator(MemoryBudget budget, SpillSpace space) {
        this(budget, new Disk(space, new MappedBlocks()), null);
    }

    private Allocator(MemoryBudget budget, @Nullable Disk disk, @Nullable Allocator parent) {
        this.budget = budget;
        this.disk = disk;
        this.parent = parent;
    }

    /// An allocator that can be closed early, and closes with this one otherwise.
    public synchronized Allocator child() {
        requireOpen();
        Allocator child = new Allocator(budget, disk, this);
        children.add(child);
        return child;
    }

    /// The address of `bytes` bytes with arbitrary contents.
    public long allocate(long bytes) {
        long capacity = BlockPool.capacityFor(bytes);
        Owned owned = reserve(capacity)
                ? new Owned(takeReserved(capacity), bytes, false)
                : new Owned(disk().overflow().take(capacity, limit() / LARGE_FRACTION, this::openFile), bytes, true);
        long address = owned.block().address();
        account(capacity, owned.mapped());
        Memory.track(address, bytes);
        synchronized (this) {
            if (closed) {
                release(owned);
            }
            requireOpen();
            blocks.put(address, owned);
        }
        return address;
    }

    /// Reserves a block from the budget, or says that it must overflow.
    private boolean reserve(long capacity) {
        if (disk != null && budget.tryReserve(capacity, LARGE_HOLDERS_SHARE)) {
            return true;
        }
        if (!canSpill()) {
            budget.reserve(capacity);
            return true;
        }
        for (Allocator holder = this; holder != null; holder = holder.parent) {
            if (holder.tentative && holder.isLargeWith(capacity)) {
                holder.refused = true;
                throw budget.refusal(capacity);
            }
        }
        return !isLargeWith(capacity) && budget.tryReserve(capacity, SMALL_HOLDERS_SHARE);
    }

    private boolean isLargeWith(long bytes) {
        return heldBytes() + bytes > limit() / LARGE_FRACTION;
    }

    private Block takeReserved(long capacity) {
        try {
            return BlockPool.SHARED.take(capacity, budget);
        } catch (RuntimeException | Error failure) {
            budget.release(capacity);
            throw failure;
        }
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

    /// The bytes that this allocator and its children hold, mapped ones included.
    public long heldBytes() {
        return inMemory.get() + mapped.get();
    }

    /// The limit of the budget, which other allocators may share.
    public long limit() {
        return budget.limit();
    }

    /// The most of the budget that this allocator and its children have held.
    public long peakBytes() {
        return peak.get();
    }

    /// The bytes that an operator may still keep in memory.
    public long room() {
        return Math.max(0, (long) (limit() * LARGE_HOLDERS_SHARE) - budget.reserved());
    }

    /// Whether [#room()] is at least `bytes`. While little is held, that is known without working out the limit.
    public boolean hasRoomFor(long bytes) {
        return budget.hasRoomFor(bytes, LARGE_HOLDERS_SHARE);
    }

    public boolean canSpill() {
        return disk != null && disk.space().isEnabled() && limit() >= SMALLEST_SPILLING_LIMIT;
    }

    /// While it is tentative and large, this allocator and its children fail rather than overflow, for a caller who
    /// has a better way to use the disk.
    public void setTentative(boolean value) {
        tentative = value;
    }

    /// Whether an allocation has failed because this was tentative.
    public boolean wasRefused() {
        return refused;
    }

    /// A file that goes when this allocator closes, if not before.
    public SpillFile newSpillFile() {
        SpillFile file = openFile();
        onClose(file::close);
        return file;
    }

    /// The bytes that this allocator and its children have written to disk or mapped.
    public long spilledBytes() {
        return spilled.get();
    }

    private SpillFile openFile() {
        return disk().space().newFile(bytes -> {
            for (Allocator holder = this; holder != null; holder = holder.parent) {
                holder.spilled.addAndGet(bytes);
            }
        });
    }

    private Disk disk() {
        return Objects.requireNonNull(disk, "this allocator cannot spill");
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
        } else if (disk != null) {
            disk.overflow().close();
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
        Block block = owned.block();
        Memory.untrack(block.address(), owned.requested());
        if (owned.mapped()) {
            disk().overflow().give(block);
        } else {
            BlockPool.SHARED.give(block);
            budget.release(block.capacity());
        }
        account(-block.capacity(), owned.mapped());
    }

    private void account(long bytes, boolean isMapped) {
        if (isMapped) {
            mapped.addAndGet(bytes);
        } else {
            peak.accumulateAndGet(inMemory.addAndGet(bytes), Math::max);
        }
        if (parent != null) {
            parent.account(bytes, isMapped);
        }
    }
}
