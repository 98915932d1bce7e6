package dev.ingot.runtime.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.function.Supplier;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/// One query's overflow: blocks that lie in mapped spill files, which the system pages in and out. Thread-safe.
///
/// Blocks are cut from *regions*, each a file of its own, which goes once its last block is free.
final class MappedBlocks implements AutoCloseable {
    private static final long SMALLEST_REGION = 256 << 10;
    private static final long LARGEST_SHARED_REGION = 32 << 20;

    private static final class Region {
        final SpillFile file;
        final Arena lifetime;
        final MemorySegment memory;
        long cut;
        int liveBlocks;

        Region(SpillFile file, Arena lifetime, MemorySegment memory) {
            this.file = file;
            this.lifetime = lifetime;
            this.memory = memory;
        }

        void close() {
            lifetime.close();
            file.close();
        }
    }

    private final Long2ObjectHashMap<Region> regions = new Long2ObjectHashMap<>();
    private final Long2ObjectHashMap<ArrayDeque<Block>> idle = new Long2ObjectHashMap<>();
    private @Nullable Region current;
    private boolean closed;
    private long mapped;
    private long mappedSinceUnload;

    /// @param residentBytes how much may be mapped before the pages of older regions are let go
    synchronized Block take(long capacity, long residentBytes, Supplier<SpillFile> files) {
        ArrayDeque<Block> blocks = idle.get(capacity);
        Block block = blocks == null || blocks.isEmpty() ? cut(capacity, residentBytes, files) : blocks.pop();
        regionOf(block).liveBlocks++;
        return block;
    }

    synchronized void give(Block block) {
        Region region = regionOf(block);
        idle.computeIfAbsent(block.capacity(), (long _) -> new ArrayDeque<>()).push(block);
        if (--region.liveBlocks == 0 && (closed || !region.equals(current))) {
            unmap(region);
        }
    }

    private Block cut(long capacity, long residentBytes, Supplier<SpillFile> files) {
        Region region = current;
        if (region == null || capacity > region.memory.byteSize() - region.cut) {
            if (mappedSinceUnload > residentBytes) {
                regions.values().forEach(older -> older.memory.unload());
                mappedSinceUnload = 0;
            }
            long shared = Math.clamp(mapped / 2, SMALLEST_REGION, LARGEST_SHARED_REGION);
            boolean alone = capacity > shared / 2;
            region = map(files.get(), alone ? capacity : shared);
            if (!alone) {
                if (current != null && current.liveBlocks == 0) {
                    unmap(current);
                }
                current = region;
            }
        }
        long start = region.memory.address();
        region.cut += capacity;
        return new Block(start, start + region.cut - capacity, capacity);
    }

    @SuppressWarnings("MustBeClosedChecker") // the region closes it
    private Region map(SpillFile file, long bytes) {
        Arena lifetime = Arena.ofShared();
        try {
            Region region = new Region(file, lifetime, file.map(bytes, lifetime));
            regions.put(region.memory.address(), region);
            mapped += bytes;
            mappedSinceUnload += bytes;
            return region;
        } catch (RuntimeException | Error failure) {
            lifetime.close();
            file.close();
            throw failure;
        }
    }

    private void unmap(Region region) {
        long start = region.memory.address();
        idle.values().forEach(blocks -> blocks.removeIf(block -> block.allocation() == start));
        regions.remove(start);
        mapped -= region.memory.byteSize();
        region.close();
    }

    private Region regionOf(Block block) {
        return Objects.requireNonNull(regions.get(block.allocation()));
    }

    /// Unmaps the region that was kept for later blocks. Any other goes with its last block.
    @Override
    public synchronized void close() {
        if (current != null && current.liveBlocks == 0) {
            unmap(current);
        }
        current = null;
        closed = true;
    }
}
